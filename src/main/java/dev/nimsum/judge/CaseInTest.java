package dev.nimsum.judge;

import java.util.Map;

/**
 * What constraints look at.
 *
 * @param columns by their names in small letters
 * @param number its place in the test, from 1
 * @param pilesSoFar those of the test up to and with it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CaseInTest(long[] piles, Map<String, long[]> columns, long number, long pilesSoFar) {}
