export * from "./clock.fixture.js";
export * from "./fence.fixture.js";
export * from "./result.fixture.js";
export * from "./vectors.fixture.js";
