"""The requirement language. These modules are its rules: what each kind of element does."""
