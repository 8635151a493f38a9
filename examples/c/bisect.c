/* Finds the least health the other classic way: by asking "can he make it from here?". */
#include <inttypes.h>

#include "../solve/command.h"

/* DUNGEON_OK if he survives from `start`, DUNGEON_NO_ROUTE if not, or an error. */
static dungeon_status try_start(const grid *dungeon, const dungeon_options *options, int64_t start,
                                int *sweeps) {
    int64_t left;
    dungeon_status status = dungeon_best_exit(GRID(dungeon, options), start, &left);
    ++*sweeps;
    /* Leaving with more health than can be written is surviving. */
    return status == DUNGEON_ERR_OVERFLOW ? DUNGEON_OK : status;
}

/* Without a cap, only walls stop a knight of any health. Otherwise the answer is too large. */
static dungeon_status why_none_survives(const grid *dungeon, const dungeon_options *options) {
    int64_t health;
    return dungeon_min_health_ex(GRID(dungeon, options), &health);
}

static dungeon_status bisect(const grid *dungeon, const dungeon_options *options) {
    int64_t most = options->max_health, dies = 0, lives = 1;
    if (most == 0 || most == INT64_MAX) most = INT64_MAX - 1;
    int sweeps = 0;
    dungeon_status status;

    /* Doubling finds an upper bound, where a guessed one would fail on some grid. */
    while ((status = try_start(dungeon, options, lives, &sweeps)) == DUNGEON_NO_ROUTE) {
        if (lives == most)
            return most == options->max_health ? status : why_none_survives(dungeon, options);
        dies = lives;
        lives = lives > most / 2 ? most : 2 * lives;
    }
    while (status >= 0 && lives - dies > 1) {
        int64_t middle = dies + (lives - dies) / 2;
        status = try_start(dungeon, options, middle, &sweeps);
        *(status == DUNGEON_OK ? &lives : &dies) = middle;
    }
    if (status < 0) return status;
    printf("min health: %" PRId64 "\nsweeps: %d\n", lives, sweeps);
    return DUNGEON_OK;
}

static dungeon_status solve(const grid *dungeon, const dungeon_options *options, wishes wanted) {
    (void)wanted;
    dungeon_status status = bisect(dungeon, options);
    if (status == DUNGEON_NO_ROUTE) puts(dungeon_status_message(status));
    return status;
}

int main(int argc, char **argv) {
    return command_run(
        argc, argv,
        (command){"Finds the least health that crosses a grid, by bisection.", 0, solve});
}
