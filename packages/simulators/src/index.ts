export { type DroneOptions, SimulatedDrone } from "./drone/drone.js";
export { SimulatedMixer } from "./mixer.js";
export { type Received, type RoverOptions, SimulatedRover } from "./rover.js";
export { RoverBody } from "./rover-body.js";
export { SimulatedValve } from "./valve.js";
