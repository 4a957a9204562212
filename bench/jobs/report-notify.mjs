import { reportJob } from "./report.mjs";

export default reportJob("`report`, of a change that runs `notify`", "working");
