package org.sonotriage.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.cli.common.WorkOption;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.inference.Device;
import org.sonotriage.training.Recipe;
import org.sonotriage.training.Training;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "train", description = "Train a model pack. Run again, it resumes.")
public final class TrainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RECIPE", description = "A name from models/recipes, or a recipe file.")
    String recipe = "";

    @Option(
            names = "--data",
            required = true,
            paramLabel = "MANIFEST",
            description = "The labelled set. Fold 0 is left out.")
    Path data = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "PACK", description = "The folder of the new pack.")
    Path out = Path.of("");

    @Option(names = "--quick", description = "A minute or two on a few images, only to prove the path.")
    boolean quick;

    @Option(names = "--variant", paramLabel = "NAME", description = "One of the variants that the recipe lists.")
    @Nullable
    String variant;

    @Option(names = "--as-published", description = "With the paper's backbones, sizes and epochs. It needs a GPU.")
    boolean asPublished;

    @Mixin
    WorkOption work = new WorkOption();

    @Option(
            names = "--device",
            paramLabel = PackOptions.DEVICES,
            description = "Where the networks are trained and calibrated. Default: auto.")
    Device device = Device.AUTO;

    @Override
    public Integer call() throws IOException {
        Recipe plain = Recipe.read(recipe, PackOptions.RECIPES);
        Recipe chosen = variant == null ? plain : plain.variant(variant);
        new Training(
                        asPublished ? chosen.asPublished() : chosen,
                        PackOptions.MODELS,
                        work.folder(),
                        device,
                        quick,
                        Terminal.batch(),
                        System.out::println)
                .run(Manifest.read(data), out);
        System.out.println("The pack is in " + out);
        return 0;
    }
}
