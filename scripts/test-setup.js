// Tests run the shipped command, so it is built from the source as it stands.
export { bundle as setup } from "./bundle.js";
