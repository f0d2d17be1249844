package org.sonotriage.delivery;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.sonotriage.dicom.data.DicomFile;

/** Bytes to send, in memory or in a file: a PS3.10 file, an HL7 message or JSON, as the destination needs. */
public abstract class Parcel {
    private Parcel() {}

    public static Parcel of(byte[] bytes) {
        return new Parcel() {
            @Override
            public InputStream open() {
                return new ByteArrayInputStream(bytes);
            }

            @Override
            long size() {
                return bytes.length;
            }

            @Override
            DicomFile asDicom() throws IOException {
                return DicomFile.read(ByteBuffer.wrap(bytes));
            }
        };
    }

    public static Parcel of(Path file) {
        return new Parcel() {
            @Override
            public InputStream open() throws IOException {
                return Files.newInputStream(file);
            }

            @Override
            long size() throws IOException {
                return Files.size(file);
            }

            @Override
            DicomFile asDicom() throws IOException {
                return DicomFile.read(file);
            }
        };
    }

    public abstract InputStream open() throws IOException;

    abstract long size() throws IOException;

    abstract DicomFile asDicom() throws IOException;

    byte[] bytes() throws IOException {
        try (var in = open()) {
            return in.readAllBytes();
        }
    }
}
