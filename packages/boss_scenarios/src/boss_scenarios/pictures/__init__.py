"""Drawing answers. `graphs` and `charts` export the public part."""
