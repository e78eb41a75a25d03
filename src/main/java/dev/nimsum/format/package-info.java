/**
 * What is common to all file formats. Each subpackage turns one kind of file into batches, and
 * batches into that kind of file.
 */
@NullMarked
package dev.nimsum.format;

import org.jspecify.annotations.NullMarked;
