/**
 * The benchmarks behind {@code jobs/bench}. They share no code with nimsum, which they only start
 * as a process, so the labels that they compare with are a second opinion.
 */
package dev.nimsum.bench;
