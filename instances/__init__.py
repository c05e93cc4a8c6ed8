"""The data files of the catalog, shipped as `harness.instances`."""
