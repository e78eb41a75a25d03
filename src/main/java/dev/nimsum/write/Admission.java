package dev.nimsum.write;

import dev.nimsum.format.parquet.notes.OutputNotes;

/** How the rows of a job are stored. */
public record Admission(FileLayout layout, OutputNotes notes) {}
