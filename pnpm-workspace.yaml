packages:
  - packages/*
  - apps/*
  - conformance
  - bench

# Each ships its binaries, so no dependency runs an install script.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - "@serialport/bindings-cpp"
  - esbuild

# An optional peer, which builds only where ROS is sourced. Tests find it through NODE_PATH.
overrides:
  rclnodejs: "-"
