package org.sonotriage.cli.files;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "frames", description = "Write every decoded frame of a DICOM file as a PNG.")
public final class FramesCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A DICOM image or cine.")
    Path file = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where 0001.png and the rest go.")
    Path out = Path.of("");

    @Override
    public Integer call() throws IOException {
        try {
            int count = write(Scan.read(file));
            System.out.println("Wrote " + count + (count == 1 ? " frame to " : " frames to ") + out);
            return 0;
        } catch (FileSystemException e) {
            throw e;
        } catch (IOException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }

    /** Every good frame is written before a bad one is reported. */
    private int write(Scan scan) throws IOException {
        try (FrameSource frames = scan.pixels().open()) {
            int count = scan.holding(frames.held().orElse(0)).source().frames();
            Files.createDirectories(out);
            List<String> faults = new ArrayList<>();
            for (int number = 1; number <= count; number++) {
                try {
                    PictureFiles.writePng(
                            frames.read(number), out.resolve(String.format(Locale.ROOT, "%04d.png", number)));
                } catch (DicomException e) {
                    faults.add((count == 1 ? "" : "frame " + number + ": ") + e.getMessage());
                }
                Terminal.progress(number, count);
            }
            if (!faults.isEmpty()) {
                throw new IOException(faults.getFirst()
                        + (count == 1 ? "" : "; wrote " + (count - faults.size()) + " of " + count + " frames"));
            }
            return count;
        }
    }
}
