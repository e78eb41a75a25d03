package dev.nimsum.commit.stored;

import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.write.schema.FileLayout;

/** How the rows of a job are stored. */
public record Admission(FileLayout layout, OutputNotes notes) {}
