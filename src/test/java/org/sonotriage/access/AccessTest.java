package org.sonotriage.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.Mistake;
import org.sonotriage.sql.Sql;
import org.sonotriage.testing.ward.TestDatabase;

@QuarkusTest
@QuarkusTestResource(TestDatabase.class)
class AccessTest {
    @Inject
    Sql sql;

    @Inject
    Users users;

    @Inject
    Sessions sessions;

    @Inject
    Tokens tokens;

    @Inject
    Guesses guesses;

    @Inject
    TestAudit audit;

    @BeforeEach
    void leaveOnlyTheFirstUser() {
        sql.update(
                "delete from account where name <> 'admin'; delete from session; delete from token; delete from guess; delete from audit");
    }

    @Test
    void aNameIsFoldedAndOnlyItsOwnPasswordLetsItIn() {
        String password = users.add(" Eva ", Role.READER);

        assertThat(users.verify("EVA", password)).isEqualTo(new Visitor("eva", Role.READER));
        assertThatThrownBy(() -> users.verify("admin", password)).isInstanceOf(Mistake.class);
        assertThatThrownBy(() -> users.verify(password, "")).hasMessage("The name or the password is wrong.");
        assertThat(audit.trail("", 1).toString()).contains("unknown name").doesNotContain(password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "token:x", "oidc:x", "a/b", ".a", "admin"})
    void aNameThatCouldPassForAnotherIsRefused(String name) {
        assertThatThrownBy(() -> users.add(name, Role.READER)).isInstanceOf(Mistake.class);
    }

    @Test
    void theLastAdministratorStaysAndTheRefusalLeavesNoEntry() {
        assertThatThrownBy(() -> users.remove("admin")).hasMessageContaining("no administrator");
        assertThatThrownBy(() -> users.changeRole("admin", Role.READER)).hasMessageContaining("no administrator");

        assertThat(users.all()).extracting(Users.User::role).containsExactly(Role.ADMINISTRATOR);
        assertThat(sql.list(String.class, "select event from audit")).isEmpty();
    }

    @Test
    void aSessionFollowsItsUsersRoleAndEndsWithTheirPassword() {
        String key = sessions.start(users.verify("eva", users.add("eva", Role.READER)));
        users.changeRole("eva", Role.ADMINISTRATOR);
        assertThat(sessions.find(key)).contains(new Visitor("eva", Role.ADMINISTRATOR));

        users.resetPassword("eva");

        assertThat(sessions.find(key)).isEmpty();
    }

    @Test
    void aSessionEndsWhenIdleAndInAnyCaseWhenOld() {
        String idle = sessions.startVouched("idle", Optional.of(Role.READER));
        String old = sessions.startVouched("old", Optional.of(Role.READER));
        String busy = sessions.startVouched("busy", Optional.of(Role.READER));
        for (int i = 0; i < 2; i++) {
            sql.update("update session set used_at = used_at - interval '70 minutes'");
            sessions.touch(old);
            sessions.touch(busy);
        }
        sql.update("update session set started_at = now() - interval '13 hours' where name = 'oidc:old'");

        assertThat(Stream.of(idle, old, busy).flatMap(key -> sessions.find(key).stream()))
                .extracting(Visitor::name)
                .containsExactly("oidc:busy");
    }

    @Test
    void aTokenIsKeptAsAHashAndHoldsUntilItIsRevoked() {
        String secret = tokens.issue("ris", Role.SENDER);

        assertThat(tokens.find(secret)).contains(new Visitor("token:ris", Role.SENDER));
        assertThat(sql.list(String.class, "select token::text from token"))
                .noneMatch(row -> row.contains(secret.substring(20)));

        tokens.revoke("ris");

        assertThat(tokens.find(secret)).isEmpty();
    }

    @Test
    void guessesAreLimitedByAddressFirstSoThatOthersCanStillLogIn() {
        assertThat(IntStream.range(0, 7).filter(i -> guesses.allow("eva", "192.0.2.1")))
                .hasSize(5);
        assertThat(IntStream.range(2, 40).filter(i -> guesses.allow("eva", "192.0.2." + i)))
                .hasSize(20);
        assertThat(guesses.allow("ida", "192.0.2.1")).isTrue();
    }

    @Test
    void aLookThatRepeatsItselfMakesOneEntry() {
        List.of("1.2", "1.2", "1.3").forEach(uid -> audit.recordOnce(Audit.Event.SAW_STUDY, uid));

        assertThat(audit.trail("1.2", 1).rows())
                .singleElement()
                .extracting(Audit.Entry::who)
                .isEqualTo("admin");
    }
}
