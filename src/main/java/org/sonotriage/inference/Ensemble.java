package org.sonotriage.inference;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;

/** The networks of one stage, which all see the same prepared view. The encoder is the pack's, and is not closed. */
record Ensemble(
        PackManifest.Stage stage,
        List<Network> members,
        @Nullable Network encoder) implements AutoCloseable {
    static Ensemble open(Path pack, PackManifest.Stage stage, @Nullable Network encoder, Device device)
            throws IOException {
        var ensemble = new Ensemble(stage, new ArrayList<>(), encoder);
        try {
            for (PackManifest.Member member : stage.members()) {
                ensemble.members.add(Network.open(pack, member.graphFor(device), device));
            }
            return ensemble;
        } catch (IOException | RuntimeException e) {
            ensemble.close();
            throw e;
        }
    }

    Box window(Tissue tissue, Box proposed, Box lesion) {
        return switch (stage.view()) {
            case WHOLE -> tissue.grey().bounds();
            case CROP -> lesion.squareAround(stage.context(), tissue.pixelAspect());
            case PROPOSAL -> proposed.squareAround(stage.context(), tissue.pixelAspect());
            case BOX -> lesion.scaled(stage.context());
        };
    }

    long nanos() {
        return members.stream().mapToLong(Network::nanos).sum();
    }

    /** Only a classifier has an outline to show. */
    List<Outputs> run(Tissue tissue, Box window, Mask outline) {
        Sight sight = tissue.sight(window, stage.size(), stage.preparation());
        return members.stream()
                .map(member -> member.run(IntStream.range(0, member.inputs().size())
                        .mapToObj(place -> switch (member.inputs().get(place)) {
                            case "tokens" -> tokens(sight);
                            case "surroundings" -> tokens(surroundings(tissue));
                            case "place" -> surroundings(tissue).showing(outline);
                            default -> place == 0 ? sight.picture() : sight.showing(outline);
                        })
                        .toList()))
                .toList();
    }

    /** Each output that all members give, averaged. */
    Outputs mean(Tissue tissue, Box window, Mask outline) {
        List<Outputs> all = run(tissue, window, outline);
        return Outputs.mean(all, all.getFirst().byName().keySet());
    }

    private Sight surroundings(Tissue tissue) {
        if (stage.surroundings() == null) {
            throw new IllegalStateException("a graph takes the surroundings, and its stage gives them no size");
        }
        return tissue.sight(tissue.grey().bounds(), stage.surroundings(), List.of(Preparation.RESIZE));
    }

    private Tensor tokens(Sight sight) {
        if (encoder == null) {
            throw new IllegalStateException("a graph takes tokens, and there is no encoder");
        }
        return sight.tokens(encoder);
    }

    @Override
    public void close() {
        members.forEach(Network::close);
    }
}
