package org.sonotriage.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.pixel.Frame;
import org.sonotriage.dicom.pixel.Frames;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.scan.place.Place;

/** One input file, DICOM or a plain picture: what its header says, and the way to its pixels. */
public record Scan(
        Source source, int framesStated, Eligibility eligibility, Regions regions, boolean ownResult, Pixels pixels) {
    /** Decoding waits until it is asked for: most of what a site sends is not a breast. */
    public interface Pixels {
        FrameSource open() throws IOException;
    }

    /** For a caller that has no use for its eligibility. */
    public static Scan read(Path file) throws IOException {
        return read(file, true, BreastWords.NONE);
    }

    /** {@code declaredBreast} is the administrator's word that this is a breast. */
    public static Scan read(Path file, boolean declaredBreast, BreastWords words) throws IOException {
        if (PictureFiles.isPicture(file)) {
            var none = new DataSet();
            return new Scan(
                    Source.of(none),
                    1,
                    Eligibility.ofPicture(declaredBreast),
                    Regions.NONE,
                    false,
                    () -> number -> PictureFiles.read(file));
        }
        DicomFile dicom = DicomFile.read(file);
        return of(dicom.dataSet(), declaredBreast, words, () -> framesOf(dicom)).holding(Frames.plainlyHeld(dicom));
    }

    public static Scan of(DataSet header, boolean declaredBreast, BreastWords words, Pixels pixels) {
        Source source = Source.of(header);
        return new Scan(
                source,
                source.frames(),
                Eligibility.of(header, declaredBreast, words),
                new Regions(header),
                Signature.isOn(header),
                pixels);
    }

    /** Video shows how many frames it holds only once it is opened. */
    public Scan holding(int frames) {
        return new Scan(source.holding(frames), framesStated, eligibility, regions, ownResult, pixels);
    }

    public Scan at(Place place) {
        return new Scan(source.at(place), framesStated, eligibility, regions, ownResult, pixels);
    }

    private static FrameSource framesOf(DicomFile dicom) throws IOException {
        var frames = new Frames(dicom);
        return new FrameSource() {
            @Override
            public Picture read(int number) throws IOException {
                Frame frame = frames.read(number);
                return new Picture(frame.columns(), frame.rows(), frame.samplesPerPixel(), frame.samples());
            }

            @Override
            public OptionalInt held() throws IOException {
                return OptionalInt.of(frames.held());
            }

            @Override
            public void close() {
                frames.close();
            }
        };
    }
}
