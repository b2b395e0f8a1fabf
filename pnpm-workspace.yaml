packages:
  - packages/*
  - apps/*
  - conformance
  - bench

# Both ship their binaries, so no dependency runs an install script.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
