"""The running table: it joins every input to the journal and the outputs."""
