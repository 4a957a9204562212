// Many kernels let a program push keys into its own terminal, where the user's shell would later read and run them.
// A seccomp filter refuses the two `ioctl` requests that do so.

import { CoppiceError } from "../../base/errors.js";

/** How seccomp names each processor, and the number of `ioctl` on it. */
const PROCESSORS: Partial<Record<NodeJS.Architecture, [name: number, ioctl: number]>> = {
  x64: [0xc000003e, 16],
  arm64: [0xc00000b7, 29],
};

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
const [CALL_AT, PROCESSOR_AT, SECOND_ARGUMENT_AT] = [0, 4, 24];
const [TIOCSTI, TIOCLINUX] = [0x5412, 0x541c];
const [ALLOW, REFUSE_WITH_EPERM] = [0x7fff0000, 0x00050001];
const FIRST_X32_CALL = 0x40000000;

/** The filter as classic BPF. It refuses every call of a 32-bit program, whose `ioctl` has another number. */
export function typingFilter(): Buffer {
  const [processor, ioctl] = PROCESSORS[process.arch] ?? [];
  if (processor === undefined || ioctl === undefined) {
    const message = `Cannot confine a program on a terminal on ${process.arch}, but only on x64 and arm64.`;
    throw new CoppiceError("confine-failed", message, "Run it unattended: coppice run --confine");
  }
  // After its operand, a test has the number of instructions to skip if it holds, and if it does not.
  const program: [operation: number, operand: number, ifTrue?: number, ifFalse?: number][] = [
    [LOAD, PROCESSOR_AT],
    [IF_EQUAL, processor, 0, 7],
    [LOAD, CALL_AT],
    [IF_AT_LEAST, FIRST_X32_CALL, 5, 0],
    [IF_EQUAL, ioctl, 0, 3],
    [LOAD, SECOND_ARGUMENT_AT],
    [IF_EQUAL, TIOCSTI, 2, 0],
    [IF_EQUAL, TIOCLINUX, 1, 0],
    [RETURN, ALLOW],
    [RETURN, REFUSE_WITH_EPERM],
  ];
  const bytes = Buffer.alloc(8 * program.length);
  for (const [at, [operation, operand, ifTrue = 0, ifFalse = 0]] of program.entries()) {
    bytes.writeUInt16LE(operation, 8 * at);
    bytes.set([ifTrue, ifFalse], 8 * at + 2);
    bytes.writeUInt32LE(operand, 8 * at + 4);
  }
  return bytes;
}
