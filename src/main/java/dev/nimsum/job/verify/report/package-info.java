/**
 * What a run of {@code verify} found: counted in bounded memory, and shown as text, HTML or XML.
 */
@NullMarked
package dev.nimsum.job.verify.report;

import org.jspecify.annotations.NullMarked;
