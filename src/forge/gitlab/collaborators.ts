import { warn } from "../../base/events.js";
import { bodyOf, CHECK_ACCESS, isHidden, send } from "./glab.js";
import type { Repository } from "./repository.js";

interface MemberJson {
  id: number;
  state: string;
  access_level: number;
  /** `awaiting` until an owner has let them in. Only the paid editions have it. */
  membership_state?: string;
}

/** The lowest role that may push. */
const DEVELOPER = 30;
const PAGE = 100;

/** Those of the users who are Developers or above, in the project itself or through a group. */
export async function collaboratorsAmong({ server, api }: Repository, users: number[]): Promise<Set<number>> {
  const action = "read the project's members";
  const ids = [...new Set(users)];
  const members: MemberJson[] = [];
  for (let start = 0; start < ids.length; start += PAGE) {
    const query = new URLSearchParams(
      ids.slice(start, start + PAGE).map((id): [string, string] => ["user_ids[]", `${id}`]),
    );
    const reply = await send(server, { action, path: `${api}/members/all?${query}&per_page=${PAGE}` });
    if (isHidden(reply)) {
      warn(server.context, "GitLab does not show the project's members, so nobody counts as one.", CHECK_ACCESS);
      return new Set();
    }
    members.push(...bodyOf<MemberJson[]>(reply, action));
  }
  const isActive = ({ state, membership_state = "active" }: MemberJson): boolean =>
    state === "active" && membership_state === "active";
  return new Set(members.filter((member) => isActive(member) && member.access_level >= DEVELOPER).map(({ id }) => id));
}
