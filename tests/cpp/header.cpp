// dungeon.hpp gives what the C functions give, for every kind of grid.
#include <cstdio>
#include <cstdlib>
#include <random>

#include "dungeon.hpp"

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

using table = std::vector<std::int64_t>;

static void check(bool holds, const char *claim, int line) {
    if (holds) return;
    std::fprintf(stderr, "line %d: %s\n", line, claim);
    std::exit(1);
}

template <class Call>
static dungeon_status thrown_by(Call call, const char *cause = nullptr) {
    try {
        call();
    } catch (const dungeon::error &error) {
        if (!cause) cause = dungeon_status_message(error.status);
        CHECK(std::string(error.what()).find(cause) == 0);
        return error.status;
    }
    return DUNGEON_OK;
}

// Returns whether the grid has a route.
template <class Cell>
static bool agrees_with_c(std::uint32_t type, unsigned seed) {
    std::mt19937 random(seed);
    const std::size_t rows = 1 + random() % 40, cols = 1 + random() % 40, area = rows * cols;
    std::vector<Cell> flat(area);
    std::vector<std::vector<Cell>> nested(rows);
    for (std::size_t i = 0; i < area; i++) {
        flat[i] = static_cast<Cell>(static_cast<int>(random() % 20) - 12);
        nested[i / cols].push_back(flat[i]);
    }
    dungeon::rules rules;
    dungeon_options options = DUNGEON_OPTIONS_INIT;
    if (seed & 1) rules.wall = options.wall_value = 0, options.flags |= DUNGEON_FLAG_WALLS;
    if (seed & 2) rules.max_health = options.max_health = 60;
    if (seed & 4) rules.costs = true, options.flags |= DUNGEON_FLAG_COSTS;

#define GRID flat.data(), rows, cols, type, nullptr, &options
    std::int64_t health = 0, left = 0;
    std::vector<std::uint8_t> moves(rows + cols - 2);
    table needs(area), via(area), healths(area), along(rows + cols - 1);
    const std::string corner = std::string(rows - 1, 'D') + std::string(cols - 1, 'R');
    std::size_t survived = 0;
    const bool has_route = dungeon_route(GRID, moves.data(), moves.size(), &health) == DUNGEON_OK;
    dungeon_need_table(GRID, needs.data(), area);
    dungeon_via_table(GRID, via.data(), area);
    dungeon_health_table(GRID, 50, healths.data(), area);
    dungeon_best_exit(GRID, 50, &left);
    const dungeon_status replayed =
        dungeon_replay(GRID, 50, reinterpret_cast<const std::uint8_t *>(corner.data()),
                       corner.size(), along.data(), along.size(), &survived);
    along.resize(survived);
    std::int64_t corner_need = 0;
    dungeon_route_need(GRID, reinterpret_cast<const std::uint8_t *>(corner.data()), corner.size(),
                       &corner_need);
    table margins(area);
    std::vector<std::uint8_t> marks(area);
    std::int64_t cap = 0, cap_from_70 = 0;
    dungeon_margin_table(GRID, 50, margins.data(), area);
    dungeon_explain(GRID, 50, marks.data(), area);
    dungeon_least_cap(GRID, 0, &cap);
    dungeon_least_cap(GRID, 70, &cap_from_70);
    CHECK(
        dungeon::min_health_batch(dungeon::batch_view(flat.data(), rows, 1, cols), rules).back() ==
        needs[area - cols]);

    for (const dungeon::grid &cells :
         {dungeon::grid(nested), dungeon::view(flat.data(), rows, cols)}) {
        const auto found = dungeon::route(cells, rules);
        CHECK(dungeon::min_health(cells, rules).value_or(DUNGEON_UNREACHABLE) == health);
        CHECK(found.has_value() == has_route);
        CHECK(!found || (found->min_health == health &&
                         found->moves == std::string(moves.begin(), moves.end())));
        CHECK(dungeon::need_table(cells, rules) == needs &&
              dungeon::via_table(cells, rules) == via);
        CHECK(dungeon::health_table(cells, 50, rules) == healths);
        CHECK(dungeon::best_exit(cells, 50, rules) == (left ? std::optional(left) : std::nullopt));
        const auto richest = dungeon::best_exit_route(cells, 50, rules);
        CHECK(left == (richest ? richest->exit_health : 0));
        CHECK(!richest || dungeon::replay(cells, 50, richest->moves, rules).healths.back() == left);
        CHECK(dungeon::margin_table(cells, 50, rules) == margins);
        CHECK(dungeon::explain(cells, 50, rules) == marks);
        CHECK(dungeon::least_cap(cells, {}, rules).value_or(DUNGEON_UNREACHABLE) == cap);
        CHECK(dungeon::least_cap(cells, 70, rules).value_or(DUNGEON_UNREACHABLE) == cap_from_70);
        CHECK(dungeon::route_need(cells, corner, rules).value_or(DUNGEON_UNREACHABLE) ==
              corner_need);
        const dungeon::journey made = dungeon::replay(cells, 50, corner, rules);
        CHECK(made.healths == along && made.survived == (replayed == DUNGEON_OK));
    }
    return has_route;
}

template <class Cell>
static void mends(Cell wall) {
    const Cell cells[3][3] = {{1, wall, 9}, {wall, wall, wall}, {2, wall, 1}};
    const auto size = static_cast<std::ptrdiff_t>(sizeof(Cell));
    const dungeon::rules rules = {wall, {}, true};
    const auto any = dungeon::mend(cells, {}, rules), weak = dungeon::mend(cells, 4, rules);
    CHECK(any->min_health == 5 && any->moves == "DDRR" && any->walls.size() == 2);
    CHECK(any->walls[0].row == 1 && any->walls[0].col == 0);
    CHECK(any->walls[1].row == 2 && any->walls[1].col == 1);
    CHECK(weak->min_health == 3 && weak->moves == "RDRD" && weak->walls.size() == 3);
    CHECK(!dungeon::mend(cells, 2, rules) && dungeon::mend(cells)->walls.empty());
    CHECK(dungeon::mend(cells, rules)->moves == any->moves);
    const Cell shut[1][3] = {{1, 99, 1}};
    CHECK(dungeon::mend(shut, {99})->walls.size() == 1 && dungeon::mend(shut, 99)->walls.empty());
    CHECK(!dungeon::least_cap(shut, {99}) && !dungeon::least_cap(cells, rules));
    CHECK(dungeon::least_cap(shut, 99) == 99 && dungeon::least_cap(shut, std::nullopt) == 1);
    CHECK(dungeon::least_cap(shut, std::optional<int>(5)) == 5 &&
          dungeon::least_cap(shut, {}) == 1);
    const auto flipped = dungeon::mend(dungeon::view(&cells[2][1], 1, 2, 0, -size), {}, rules);
    CHECK(flipped->min_health == 3 && flipped->walls.size() == 1 && flipped->walls[0].col == 0);
}

static void every_kind_of_grid() {
    mends<std::int8_t>(-99);
    mends<std::uint8_t>(255);
    mends<std::int16_t>(-255);
    mends<std::uint16_t>(257);
    mends<std::int32_t>(65537);
    mends<std::int64_t>(4294967297);
    const std::vector<std::vector<int>> nested = {{-2, -3, 3}, {-5, -10, 1}, {10, 30, -5}};
    const short built_in[2][3] = {{-2, -3, 3}, {-5, -10, 1}};
    const std::array<std::array<long long, 2>, 2> arrays = {{{-10, 1}, {30, -5}}};
    struct Tile {
        float light;
        std::int8_t damage;
    } tiles[2] = {{0, -4}, {0, 9}};
    const auto step = static_cast<std::ptrdiff_t>(sizeof(Tile));
    CHECK(dungeon::min_health(nested) == 7 && dungeon::route(nested, {3})->moves == "DDRR");
    CHECK(dungeon::route(built_in)->moves == "RRD" && dungeon::min_health(arrays) == 11);
    CHECK(dungeon::min_health(dungeon::view(&tiles[0].damage, 1, 2, 0, step)) == 5);
    CHECK(dungeon::min_health(dungeon::view(&tiles[1].damage, 1, 2, 0, -step)) == 1);
    CHECK(dungeon::route(dungeon::view(built_in[0], 1, 1))->moves.empty());

    std::vector<std::array<std::array<long long, 2>, 2>> levels = {arrays, {{{-1, 9}, {9, 0}}}};
    CHECK(dungeon::min_health_batch(levels, {9}) == table{11, DUNGEON_UNREACHABLE});
    CHECK(dungeon::min_health_batch(decltype(levels){}).empty());
    CHECK(dungeon::min_health_batch(dungeon::batch_view(&tiles[1].damage, 2, 1, 1, -step, 0, 0)) ==
          table{1, 5});
}

static void temporaries_are_copied() {
    using matrix = std::array<std::array<int, 2>, 2>;
    struct Level {
        int cells[2][2];
    };
    const auto load = [] { return matrix{{{-10, 1}, {30, -5}}}; };
    const dungeon::grid of_array = load(), of_member = Level{{{-10, 1}, {30, -5}}}.cells;
    CHECK(dungeon::min_health(of_array) == 11 && dungeon::min_health(of_member) == 11);
    CHECK(dungeon::min_health(load()) == 11);

    // A change to the matrix shows which grid points at it, even with no sanitizer.
    matrix cells = load();
    const dungeon::grid pointing = cells, copied = std::move(cells);
    cells[0][0] = -20;
    CHECK(dungeon::min_health(pointing) == 21 && dungeon::min_health(copied) == 11);
}

static void errors() {
    using nested = std::vector<std::vector<std::int64_t>>;
    CHECK(thrown_by([] { dungeon::route(nested{}); }) == DUNGEON_ERR_EMPTY_GRID);
    CHECK(thrown_by([] { dungeon::need_table(nested(1)); }) == DUNGEON_ERR_EMPTY_GRID);
    CHECK(thrown_by([] { dungeon::min_health(nested{{INT64_MIN}}); }) == DUNGEON_ERR_OVERFLOW);
    const auto no_health = [] { dungeon::min_health(nested{{1}}, {{}, 0}); };
    CHECK(thrown_by(no_health, "max_health is 0") == DUNGEON_ERR_OPTIONS);
    CHECK(thrown_by([] { dungeon::best_exit(nested{{1}}, 0); }) == DUNGEON_ERR_HEALTH);
    CHECK(thrown_by([] { dungeon::replay(nested{{1}}, 1, "R"); }) == DUNGEON_ERR_MOVES);
    CHECK(thrown_by([] { dungeon::route_need(nested{{1, 2}}, "L"); }) == DUNGEON_ERR_MOVES);
    for (const std::size_t side : {SIZE_MAX / 8, SIZE_MAX / 4 + 1, std::size_t{1} << 31}) {
        const int cell = 0;
        const auto huge = [&] {
            dungeon::min_health_batch(dungeon::batch_view(&cell, 2, side, side));
        };
        CHECK(thrown_by(huge) == DUNGEON_ERR_TOO_LARGE);
    }
    std::string message;
    try {
        dungeon::min_health(nested{{1, 2}, {3}});
    } catch (const std::invalid_argument &error) {
        message = error.what();
    }
    CHECK(message == "ragged rows: row 1 is not as long as row 0");
}

int main() {
    int routes = 0, grids = 0;
    for (unsigned seed = 0; seed < 64; seed++, grids += 6) {
        routes += agrees_with_c<std::int8_t>(DUNGEON_TYPE_I8, seed);
        routes += agrees_with_c<std::int16_t>(DUNGEON_TYPE_I16, seed);
        routes += agrees_with_c<std::int32_t>(DUNGEON_TYPE_I32, seed);
        routes += agrees_with_c<std::int64_t>(DUNGEON_TYPE_I64, seed);
        routes += agrees_with_c<std::uint8_t>(DUNGEON_TYPE_U8, seed);
        routes += agrees_with_c<std::uint16_t>(DUNGEON_TYPE_U16, seed);
    }
    CHECK(routes > 0 && routes < grids);
    every_kind_of_grid();
    temporaries_are_copied();
    errors();
}
