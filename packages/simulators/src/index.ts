export { type DroneOptions, SimulatedDrone } from "./drone/drone.js";
export { SimulatedMixer } from "./mixer.js";
export type { Received } from "./received.js";
export { SimulatedArm } from "./ros/arm.js";
export type { RosGraph } from "./ros/graph.js";
export { RosbridgeServer } from "./ros/rosbridge-server.js";
export { type RoverOptions, SimulatedRover } from "./ros/rover.js";
export { RoverBody } from "./ros/rover-body.js";
export { SimulatedValve } from "./valve.js";
