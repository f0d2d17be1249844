package org.sonotriage;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the table in docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter().importPath("target/classes");

    /** It uses the plain template engine, which needs no container. */
    private static final String REPORT_PAGE = "org.sonotriage.evaluation.ReportPage";

    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            entry("dicom", List.of()),
            entry("imaging", List.of()),
            entry("scan", List.of("dicom", "imaging")),
            entry("inference", List.of("imaging")),
            entry("analysis", List.of("scan", "inference")),
            entry("study", List.of("analysis")),
            entry("report", List.of("study")),
            entry("delivery", List.of("dicom")),
            entry("evaluation", List.of("study")),
            entry("training", List.of("evaluation")),
            entry("demo", List.of("evaluation")),
            entry("bench", List.of("demo", "training", "report")),
            entry("workflow", List.of("report", "delivery")),
            entry("sql", List.of()),
            entry("access", List.of("sql")),
            entry("worklist", List.of("workflow", "access")),
            entry("web", List.of("worklist")),
            entry("cli", List.of("web", "bench")));

    @Test
    void everyClassIsInAListedPackage() {
        classes()
                .should()
                .resideInAnyPackage(patterns(MAY_USE.keySet()))
                .orShould()
                .resideInAPackage("org.sonotriage")
                .check(PRODUCT);
    }

    @Test
    void thePartsOfEvaluationFormNoCycle() {
        slices().matching("org.sonotriage.evaluation.(*)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT);
    }

    @Test
    void dataFlowsOneWay() {
        for (String name : MAY_USE.keySet()) {
            Set<String> forbidden = new HashSet<>(MAY_USE.keySet());
            forbidden.removeAll(reachableFrom(name));
            noClasses()
                    .that()
                    .resideInAPackage("org.sonotriage." + name + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(patterns(forbidden))
                    .check(PRODUCT);
        }
    }

    @Test
    void onlyTheServiceAndItsDoorsKnowQuarkus() {
        noClasses()
                .that()
                .resideOutsideOfPackages(patterns(List.of("workflow", "sql", "access", "worklist", "web", "cli")))
                .and()
                .doNotHaveFullyQualifiedName(REPORT_PAGE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.quarkus..", "io.smallrye..", "jakarta..", "org.hibernate..")
                .check(PRODUCT);
        classes()
                .that()
                .haveFullyQualifiedName(REPORT_PAGE)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.quarkus.qute", "java..", "org.apache.commons.io", "org.sonotriage..")
                .check(PRODUCT);
    }

    @Test
    void onlyInferenceKnowsTheEngine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.sonotriage.inference")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ai.djl..", "ai.onnxruntime..")
                .check(PRODUCT);
    }

    private static Set<String> reachableFrom(String name) {
        Set<String> reachable = new HashSet<>(Set.of(name));
        MAY_USE.get(name).forEach(used -> reachable.addAll(reachableFrom(used)));
        return reachable;
    }

    private static String[] patterns(Collection<String> names) {
        return names.stream().map(name -> "org.sonotriage." + name + "..").toArray(String[]::new);
    }
}
