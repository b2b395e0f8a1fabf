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
