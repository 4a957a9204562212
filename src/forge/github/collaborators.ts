/** Whether an author's association with the repository makes them one of its own people. A past contributor is not. */
export function isCollaborator(association: string): boolean {
  return ["OWNER", "MEMBER", "COLLABORATOR"].includes(association);
}
