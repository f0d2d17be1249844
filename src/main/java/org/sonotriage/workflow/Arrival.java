package org.sonotriage.workflow;

import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.stream.Stream;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.scan.Eligibility;

/**
 * An object that is in the spool, and not yet in the database.
 *
 * @param whole if not, the header is what could be read of it
 */
record Arrival(ImageRow image, DataSet header, boolean whole) {
    static boolean isUltrasoundClass(DicomFile.Head head) {
        return isUltrasound(new DataSet().put(Tag.SOP_CLASS_UID, head.sopClassUid()));
    }

    /** The part of an object that has not been read may hold pixels. */
    static boolean mayBeUltrasound(DicomFile.Head head, DataSet header, boolean readToItsEnd) {
        DataSet assumed = new DataSet().put(Tag.SOP_CLASS_UID, head.sopClassUid());
        if (!readToItsEnd) {
            assumed.put(Tag.PIXEL_DATA, 0);
        }
        return isUltrasoundClass(head) || isUltrasound(assumed.copy(header, Tag.values()));
    }

    private static boolean isUltrasound(DataSet header) {
        return Eligibility.of(header, false).kind() != Eligibility.Kind.NOT_ULTRASOUND;
    }

    boolean showsBreast() {
        return kind() == Eligibility.Kind.BREAST;
    }

    boolean mayBeUltrasound() {
        return !whole || kind() != Eligibility.Kind.NOT_ULTRASOUND;
    }

    /** A PACS that forwards is the caller for every scanner, so the header goes first. */
    String scanner() {
        String model = header.text(Tag.MANUFACTURER) + " " + header.text(Tag.MANUFACTURER_MODEL_NAME);
        return Stream.of(header.text(Tag.STATION_NAME), model)
                .map(Queries::storable)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(image.caller);
    }

    /** A study with no readable date is taken as current. */
    boolean isOlderThan(Duration age, Clock clock) {
        try {
            LocalDate day = LocalDate.parse(header.text(Tag.STUDY_DATE), DateTimeFormatter.BASIC_ISO_DATE);
            return day.plusDays(1)
                    .atStartOfDay(clock.getZone())
                    .toInstant()
                    .plus(age)
                    .isBefore(clock.instant());
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private Eligibility.Kind kind() {
        return Eligibility.of(header, image.declaredBreast).kind();
    }
}
