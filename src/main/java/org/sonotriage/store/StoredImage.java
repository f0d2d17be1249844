package org.sonotriage.store;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.store.files.Spool;

/** A received object: first the job of analysing it, then its result. */
@Entity
@DynamicUpdate
@Table(name = "image")
@SuppressWarnings("UnusedVariable") // Some columns are read only by queries.
public class StoredImage {
    // For queries on an image i.
    static final String WAITING = "i.dueAt is not null";
    static final String FAILED = "i.status = FAILED and not i.purged";

    private static final ObjectMapper JSON =
            new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    private long id;

    private long studyId;
    private String spoolName = "";
    private String checksum = "";
    private String sopInstanceUid = "";
    private boolean declaredBreast;
    private String caller = "";
    private String scanner = "";
    private Instant receivedAt = Instant.EPOCH;
    private boolean prior;
    private boolean purged;
    private int attempts;
    private @Nullable Instant dueAt;
    private @Nullable String packDigest;
    private @Nullable String result;

    @Enumerated(EnumType.STRING)
    private ImageResult.@Nullable Status status;

    private @Nullable Double score;

    StoredImage() {}

    public StoredImage(Spool.Written file, DataSet header, String caller, boolean declaredBreast) {
        this.spoolName = file.name();
        this.checksum = file.checksum();
        this.sopInstanceUid = Text.storable(header.text(Tag.SOP_INSTANCE_UID));
        this.caller = Text.storable(caller);
        this.declaredBreast = declaredBreast;
        nameScanner(header);
    }

    /** A PACS that forwards is the caller for every scanner, so the header goes first. */
    public final void nameScanner(DataSet header) {
        String model = header.text(Tag.MANUFACTURER) + " " + header.text(Tag.MANUFACTURER_MODEL_NAME);
        scanner = Stream.of(header.text(Tag.STATION_NAME), model)
                .map(Text::storable)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(caller);
    }

    public void join(StoredStudy study, Instant now) {
        studyId = study.id();
        receivedAt = now;
        prior = study.prior();
        queue(now);
    }

    /** Once a file is purged, its UID is all that there is to go by. */
    public boolean isCopyOf(StoredImage namesake, Spool spool) {
        return (namesake.purged || hasBytesOf(namesake, spool)) && (namesake.declaredBreast || !declaredBreast);
    }

    public boolean hasBytesOf(StoredImage other, Spool spool) {
        return checksum.equals(other.checksum) || spool.holds(spoolName, other.checksum);
    }

    /** Its file has been replaced by the copy's. */
    public void restoreFrom(StoredImage copy) {
        checksum = copy.checksum;
        purged = false;
    }

    public void notePurged() {
        purged = true;
    }

    public void queue(Instant now) {
        attempts = 0;
        dueAt = now;
    }

    /** Someone waits for it, so it is not put off as a prior's image is. */
    public void queueOnRequest(Instant now) {
        prior = false;
        queue(now);
    }

    /** The back-off leads from the number of attempts to the time until the next. */
    public void countAttempt(Instant now, IntFunction<Duration> backOff) {
        dueAt = now.plus(backOff.apply(++attempts));
    }

    public boolean isWaiting() {
        return dueAt != null;
    }

    public boolean hasFailed() {
        return !isWaiting() && status == ImageResult.Status.FAILED;
    }

    public boolean hasResult() {
        return result != null;
    }

    /** Tells whether it takes the place of a different result. */
    public boolean keep(ImageResult found, String pack) {
        String earlier = result == null ? null : toJson(fromJson(result));
        result = toJson(found);
        sopInstanceUid = Text.storable(found.source().sopInstanceUid());
        status = found.status();
        score = found.score();
        packDigest = pack;
        dueAt = null;
        return earlier != null && !earlier.equals(result);
    }

    public Optional<ImageResult> resultIn(Spool spool) {
        return Optional.ofNullable(result).map(json -> fromJson(json).at(fileIn(spool)));
    }

    /** An image that failed is never decoded again for a page: it may be one that crashes a codec. */
    public boolean isViewable(ImageResult found) {
        return !purged
                && found.status() != ImageResult.Status.FAILED
                && found.source().columns() > 0;
    }

    public Path fileIn(Spool spool) {
        return spool.path(spoolName);
    }

    /** Whether its file is there, and still holds what was received. */
    public boolean isIntactIn(Spool spool) {
        return spool.holds(spoolName, checksum);
    }

    public Optional<String> packDigest() {
        return Optional.ofNullable(packDigest);
    }

    static String toJson(ImageResult result) {
        return Uncheck.get(() -> JSON.writeValueAsString(result));
    }

    static ImageResult fromJson(String json) {
        return Uncheck.get(() -> JSON.readValue(json, ImageResult.class));
    }

    public long id() {
        return id;
    }

    public long studyId() {
        return studyId;
    }

    public String spoolName() {
        return spoolName;
    }

    public String checksum() {
        return checksum;
    }

    public String sopInstanceUid() {
        return sopInstanceUid;
    }

    public String caller() {
        return caller;
    }

    public String scanner() {
        return scanner;
    }

    public int attempts() {
        return attempts;
    }

    public boolean declaredBreast() {
        return declaredBreast;
    }

    public boolean prior() {
        return prior;
    }

    public boolean purged() {
        return purged;
    }
}
