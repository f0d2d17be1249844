import com.pixelmed.dicom.AttributeList;
import com.pixelmed.validate.DicomSRValidator;

/** PixelMed's validator takes long to start, so one run checks every file. */
class ValidateReports {
    public static void main(String[] files) throws Exception {
        var validator = new DicomSRValidator();
        for (String file : files) {
            var report = new AttributeList();
            report.read(file);
            System.out.println(validator.validate(report));
        }
    }
}
