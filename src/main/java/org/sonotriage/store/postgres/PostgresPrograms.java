package org.sonotriage.store.postgres;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.Mistake;
import org.sonotriage.delivery.DurableFiles;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL build that comes with the product, unpacked beside its data. */
final class PostgresPrograms {
    /** As in pom.xml. A new major version needs a tested upgrade of the cluster. */
    private static final String VERSION = "17.12.0";

    private PostgresPrograms() {}

    static Path unpackedIn(Path folder) throws IOException {
        String platform = platform();
        Path programs = folder.resolve("postgres-" + VERSION + "-" + platform);
        if (Files.exists(programs)) {
            return programs;
        }
        Path partial = folder.resolve("programs.partial");
        if (Files.exists(partial)) {
            PathUtils.deleteDirectory(partial);
        }
        InputStream archive = PostgresPrograms.class.getResourceAsStream("/postgres-" + platform + ".txz");
        if (archive == null) {
            throw new Mistake("there is no embedded database for " + platform + ": set quarkus.datasource.jdbc.url");
        }
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive)))) {
            for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
                Path target = entry.resolveIn(partial);
                if (entry.isSymbolicLink()) {
                    PathUtils.createParentDirectories(target);
                    Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
                } else if (entry.isFile()) {
                    DurableFiles.write(target, tar);
                    Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwx------"));
                }
            }
        }
        DurableFiles.rename(partial, programs);
        return programs;
    }

    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        return (system.startsWith("mac") ? "darwin" : system) + "-"
                + (System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64");
    }
}
