package org.sonotriage.dicom.data;

/** A data set that cannot be read to its end. What came before the damage still tells whose study it is. */
public final class DamagedDataException extends DicomException {
    private final transient DataSet readable;

    public DamagedDataException(DicomException damage, DataSet readable) {
        super(String.valueOf(damage.getMessage()), damage);
        this.readable = readable;
    }

    /** What was read before a failure of any kind: often nothing. */
    public static DataSet readablePart(Throwable failure) {
        return failure instanceof DamagedDataException damage ? damage.readable : new DataSet();
    }
}
