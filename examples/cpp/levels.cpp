// A level generator: makes 10,000 levels, solves them in place in one call, keeps those of the
// right difficulty, and shows the hardest.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "dungeon.hpp"

namespace {

constexpr std::size_t level_count = 10000, rows = 8, cols = 12;
constexpr std::int16_t wall = INT16_MAX;
constexpr std::int64_t easiest = 20, hardest = 30;

struct Tile {
    char glyph;
    std::int16_t damage; // negative heals
    float light;
};
using Level = std::array<std::array<Tile, cols>, rows>;

// The library reads just the damage field, by stepping over whole tiles.
dungeon::grid damage_of(const Level &level) {
    return dungeon::view(&level[0][0].damage, rows, cols, sizeof level[0], sizeof(Tile));
}

dungeon::batch damage_of(const std::vector<Level> &levels) {
    return dungeon::batch_view(&levels[0][0][0].damage, levels.size(), rows, cols, sizeof(Level),
                               sizeof levels[0][0], sizeof(Tile));
}

// Uses the generator's own output, as the standard distributions differ between libraries.
Tile random_tile(std::mt19937 &random) {
    const auto kind = random() % 100;
    const auto strength = static_cast<std::int16_t>(1 + random() % 12);
    if (kind < 15) return {'#', wall, 0.0f};
    if (kind < 22) return {'+', static_cast<std::int16_t>(-strength), 1.0f};
    if (kind < 80) return {'m', strength, 0.2f};
    return {'.', 0, 0.6f};
}

std::vector<Level> generate() {
    std::mt19937 random(174);
    std::vector<Level> levels(level_count);
    for (auto &level : levels) {
        for (auto &row : level)
            for (auto &tile : row) tile = random_tile(random);
        level.front().front() = level.back().back() = {'.', 0, 1.0f};
    }
    return levels;
}

void show(const Level &level, const dungeon::rules &rules) {
    const dungeon::best_route best = dungeon::route(damage_of(level), rules).value();
    const auto healths =
        dungeon::replay(damage_of(level), best.min_health, best.moves, rules).healths;

    const auto row_after = [&](std::size_t steps) {
        return static_cast<std::size_t>(
            std::count(best.moves.data(), best.moves.data() + steps, DUNGEON_MOVE_DOWN));
    };
    const auto tightest = static_cast<std::size_t>(
        std::min_element(healths.begin(), healths.end()) - healths.begin());
    std::cout << "min health: " << best.min_health << "\nroute: " << best.moves
              << "\ntightest point: " << healths[tightest] << " health at row "
              << row_after(tightest) << ", column " << tightest - row_after(tightest)
              << " (counting from 0)\n\ndamage, with the route in brackets:\n";
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t col = 0; col < cols; ++col) {
            const Tile &tile = level[row][col];
            const bool is_on_route = row_after(row + col) == row;
            std::cout << (is_on_route ? '[' : ' ') << std::setw(3)
                      << (tile.damage == wall ? std::string(1, tile.glyph)
                                              : std::to_string(tile.damage))
                      << (is_on_route ? ']' : ' ');
        }
        std::cout << '\n';
    }
}

void run(std::int64_t max_health) {
    dungeon::rules rules;
    rules.wall = wall;
    rules.max_health = max_health;
    rules.costs = true;
    rules.threads = std::thread::hardware_concurrency();

    const auto levels = generate();
    const auto needs = dungeon::min_health_batch(damage_of(levels), rules);

    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < levels.size(); ++i)
        if (easiest <= needs[i] && needs[i] <= hardest) kept.push_back(i);
    std::cout << "levels: " << levels.size()
              << "\nno route: " << std::count(needs.begin(), needs.end(), DUNGEON_UNREACHABLE)
              << "\nkept: " << kept.size() << " that need " << easiest << " to " << hardest
              << " health\n";
    if (kept.empty()) return;
    const auto is_easier = [&](std::size_t a, std::size_t b) { return needs[a] < needs[b]; };
    const auto shown = *std::max_element(kept.begin(), kept.end(), is_easier);
    std::cout << "\nlevel " << shown << '\n';
    show(levels[shown], rules);
}

} // namespace

int main(int argc, char **argv) {
    char *rest = nullptr;
    const std::int64_t max_health = argc > 1 ? std::strtoll(argv[1], &rest, 10) : 40;
    try {
        if (argc > 2 || (rest && (*rest || rest == argv[1])))
            throw std::runtime_error("usage: levels [MAX_HEALTH]");
        run(max_health);
    } catch (const std::exception &error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
