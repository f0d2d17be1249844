package org.sonotriage.store.files;

import io.quarkus.runtime.configuration.MemorySize;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.sonotriage.config.Settings;
import org.sonotriage.delivery.DurableFiles;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Limits;

/**
 * Received objects, byte for byte, under names of our own: nothing that a sender writes reaches a path.
 *
 * @param reserve the bytes to leave free, if the administrator has said
 */
public record Spool(Path folder, Optional<Long> reserve) {
    public static final String DAMAGED = "its file in the spool is lost or damaged: send it again";

    private static final long USUAL_RESERVE = 2L << 30;

    /** What came before database format 14 is known by its SHA-256. */
    private static final int SHA_256_DIGITS = 64;

    public static Spool of(Settings settings) {
        return new Spool(
                settings.data().resolve(DataFolder.SPOOL),
                settings.minFreeSpace().map(MemorySize::asLongValue));
    }

    /** Why nothing more should be taken in. The reserve lets the database finish the work that it has. */
    public Optional<String> obstacle() {
        File volume = folder.toFile();
        long free = volume.getUsableSpace();
        long least = reserve.orElseGet(() -> Math.min(USUAL_RESERVE, volume.getTotalSpace() / 10));
        return free < least
                ? Optional.of("the disk is nearly full: " + (free >> 20) + " MB free, " + (least >> 20) + " MB needed")
                : Optional.empty();
    }

    /** A file that can be read at once, and would survive a power cut once it is synced. */
    public record Written(String name, String checksum, CompletableFuture<Void> synced) {}

    /** It stops just past the size limit, which reading then refuses. */
    public Written store(byte[] head, InputStream dataSet) throws IOException {
        String id = UUID.randomUUID().toString();
        String name = id.substring(0, 2) + "/" + id + ".dcm";
        var summed = new Checksummed(dataSet);
        InputStream bounded = BoundedInputStream.builder()
                .setInputStream(summed)
                .setMaxCount(Limits.OBJECT_BYTES)
                .get();
        var synced = DurableFiles.writeAndStartSync(
                path(name), new SequenceInputStream(new ByteArrayInputStream(head), bounded));
        return new Written(name, summed.checksum(), synced);
    }

    /** Whether the file is there, with the data set that had this checksum when it was written. */
    public boolean holds(String name, String checksum) {
        try (var file = new BufferedInputStream(Files.newInputStream(path(name)))) {
            DicomFile.readHead(file);
            if (checksum.length() == SHA_256_DIGITS) {
                return DigestUtils.sha256Hex(file).equals(checksum);
            }
            var summed = new Checksummed(file);
            summed.transferTo(OutputStream.nullOutputStream());
            return summed.checksum().equals(checksum);
        } catch (IOException e) {
            return false;
        }
    }

    /** Puts a fresh copy in the place of a file that is lost or differs from it. Tells whether it did. */
    public boolean mend(Path file, Written copy) throws IOException {
        if (Files.exists(file) && Files.mismatch(file, path(copy.name())) < 0) {
            return false;
        }
        copy.synced().join();
        DurableFiles.createFolders(Objects.requireNonNull(file.getParent()));
        DurableFiles.rename(path(copy.name()), file);
        return true;
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    /** Half-written files too. */
    public List<String> namesOlderThan(Instant time) {
        return FileUtils.listFiles(folder.toFile(), null, true).stream()
                .filter(file -> file.lastModified() < time.toEpochMilli())
                .map(file -> folder.relativize(file.toPath()).toString())
                .toList();
    }
}
