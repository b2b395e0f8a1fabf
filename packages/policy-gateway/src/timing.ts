/** How often deadlines are looked at, and so how late one can be noticed. */
export const TICK_MS = 10;
export const MOTION_PERMIT_MS = 100;
export const COMMAND_PERMIT_MS = 2000;
