export { CoppiceError, type ErrorCode } from "./model/errors.js";
