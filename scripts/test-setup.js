import { bundle } from "./bundle.js";
import { providePrograms } from "./programs.js";

/** Tests run the shipped command, so it is built from the source as it stands. */
export async function setup() {
  process.env.SINT_MISSING_PROGRAMS = providePrograms().join(" ");
  await bundle();
}
