"""The two engines that play matches in bulk, behind one interface."""
