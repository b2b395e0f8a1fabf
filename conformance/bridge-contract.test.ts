import { describeBridge } from "./bridge-contract.fixture.js";
import { RIGS } from "./bridge-rigs.fixture.js";

for (const rig of RIGS) describeBridge(rig);
