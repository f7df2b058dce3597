"""Maps and rules as files. Leniency lives here, so the engine sees one clean model."""
