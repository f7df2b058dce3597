"""Episodes on the kernel. A file that has a namesake in `environment/` follows it."""
