package org.sonotriage.study;

/** For CSV files that people open in a spreadsheet. */
public final class CsvCells {
    private CsvCells() {}

    /** A spreadsheet runs a cell that starts like a formula, and many split lines at semicolons or tabs too. */
    public static String asText(String cell) {
        return cell.replaceAll("(?<![^;\\t\\r\\n])(?=[\\s\"]*[=+@-])", "'");
    }
}
