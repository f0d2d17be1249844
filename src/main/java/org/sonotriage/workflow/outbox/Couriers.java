package org.sonotriage.workflow.outbox;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.sonotriage.config.Routes;

/** A courier for each destination. */
@Singleton
public final class Couriers {
    private final List<Courier> all;

    Couriers(Routes routes, DeliveryStep step) {
        all = routes.all().stream().map(route -> new Courier(route, step)).toList();
    }

    public List<Courier> all() {
        return all;
    }

    public Optional<Courier> to(String destination) {
        return all.stream()
                .filter(courier -> courier.route().name().equals(destination))
                .findFirst();
    }
}
