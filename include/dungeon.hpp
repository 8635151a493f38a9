// libdungeon for C++17: a thin layer over dungeon.h, which describes each question in full.
// SPDX-License-Identifier: MIT
//
//     std::vector<std::vector<int>> cells = {{-2, -3, 3}, {-5, -10, 1}, {10, 30, -5}};
//     if (auto health = dungeon::min_health(cells)) ...  (*health is 7)
//
// "He cannot make it" is an empty optional. An error status throws dungeon::error, and ragged rows
// std::invalid_argument. Without exceptions, either prints its message and aborts.
#ifndef DUNGEON_HPP
#define DUNGEON_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "dungeon.h"

namespace dungeon {

struct rules {
    std::optional<std::int64_t> wall = {}, max_health = {};
    bool costs = false;
    std::uint32_t threads = 1;
};

struct error : std::runtime_error {
    explicit error(dungeon_status code) : error(code, dungeon_status_message(code)) {
    }
    error(dungeon_status code, const std::string &cause)
        : std::runtime_error(cause + " (status " + std::to_string(code) + ")"), status(code) {
    }
    dungeon_status status;
};

namespace detail {
struct call;

// A template takes no braces, so in `mend(level, {99})` they are the rules, as in every other call.
template <class Start>
using if_start = std::enable_if_t<std::is_convertible_v<Start, std::optional<std::int64_t>>, int>;

template <class Failure>
[[noreturn]] void fail(const Failure &failure) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw failure;
#else
    std::fprintf(stderr, "libdungeon: %s\n", failure.what());
    std::abort();
#endif
}
} // namespace detail

// What the functions take as their cells. Nested vectors and temporary matrices are copied, and all
// else is only pointed at.
class grid {
   public:
    template <class Cell>
    grid(const Cell *cells, std::size_t height, std::size_t width, std::ptrdiff_t row_stride,
         std::ptrdiff_t col_stride)
        : rows(height), cols(width), cells_(cells), strides_{row_stride, col_stride} {
        constexpr bool is_readable = std::is_integral_v<Cell> && !std::is_same_v<Cell, bool> &&
                                     !std::is_same_v<Cell, char> &&
                                     sizeof(Cell) <= (std::is_signed_v<Cell> ? 8 : 2);
        static_assert(
            is_readable,
            "libdungeon reads cells of int8_t, int16_t, int32_t, int64_t, uint8_t or uint16_t");
        // The DUNGEON_TYPE_ constants are numbered by sign and size.
        type_ = (std::is_signed_v<Cell> ? 0x100 : 0x200) + sizeof(Cell);
    }
    template <class Cell, std::size_t Rows, std::size_t Cols>
    grid(const Cell (&cells)[Rows][Cols])
        : grid(cells[0], Rows, Cols, sizeof cells[0], sizeof(Cell)) {
    }
    template <class Cell, std::size_t Rows, std::size_t Cols>
    grid(const std::array<std::array<Cell, Cols>, Rows> &cells)
        : grid(Rows ? cells[0].data() : nullptr, Rows, Cols, sizeof cells[0], sizeof(Cell)) {
    }
    template <class Cell, std::size_t Rows, std::size_t Cols>
    grid(const Cell (&&cells)[Rows][Cols]) : grid(cells) {
        copy_rows<Cell>(cells);
    }
    template <class Cell, std::size_t Rows, std::size_t Cols>
    grid(const std::array<std::array<Cell, Cols>, Rows> &&cells) : grid(cells) {
        copy_rows<Cell>(cells);
    }
    template <class Cell>
    grid(const std::vector<std::vector<Cell>> &cells)
        : grid(static_cast<const Cell *>(nullptr), cells.size(),
               cells.empty() ? 0 : cells[0].size(), 0, sizeof(Cell)) {
        copy_rows<Cell>(cells);
    }
    template <class Other>
    grid(const Other &) : rows(0), cols(0) {
        static_assert(sizeof(Other) == 0,
                      "a grid is nested vectors, a built-in or std::array matrix, or "
                      "dungeon::view(pointer, rows, cols)");
    }

    const std::size_t rows, cols;

   private:
    friend struct detail::call;

    template <class Cell, class Matrix>
    void copy_rows(const Matrix &cells) {
        const std::size_t row_bytes = cols * sizeof(Cell);
        strides_[0] = static_cast<std::ptrdiff_t>(row_bytes);
        copy_.resize(rows * row_bytes);
        for (std::size_t row = 0; row < rows; row++) {
            if (std::size(cells[row]) != cols)
                detail::fail(std::invalid_argument("ragged rows: row " + std::to_string(row) +
                                                   " is not as long as row 0"));
            if (cols > 0) std::memcpy(&copy_[row * row_bytes], std::data(cells[row]), row_bytes);
        }
    }

    const void *cells_;
    std::uint32_t type_;
    std::ptrdiff_t strides_[2];
    std::vector<unsigned char> copy_;
};

// Cells at `pointer`, with the steps in bytes to the next row and column. They may be negative.
template <class Cell>
grid view(const Cell *pointer, std::size_t rows, std::size_t cols, std::ptrdiff_t row_stride,
          std::ptrdiff_t col_stride) {
    return {pointer, rows, cols, row_stride, col_stride};
}

// Cells at `pointer`, packed row after row.
template <class Cell>
grid view(const Cell *pointer, std::size_t rows, std::size_t cols) {
    return {pointer, rows, cols, static_cast<std::ptrdiff_t>(cols * sizeof(Cell)), sizeof(Cell)};
}

// Grids of one shape, from batch_view. They are only pointed at.
class batch {
   public:
    template <class Cell>
    batch(const Cell *cells, std::size_t grids, std::size_t rows, std::size_t cols,
          std::ptrdiff_t grid_stride, std::ptrdiff_t row_stride, std::ptrdiff_t col_stride)
        : count(grids),
          first_(cells, rows, cols, row_stride, col_stride),
          grid_stride_(grid_stride) {
    }

    const std::size_t count;

   private:
    friend struct detail::call;
    grid first_;
    std::ptrdiff_t grid_stride_;
};

// Grids at `pointer`, with the steps in bytes to the next grid, row and column.
template <class Cell>
batch batch_view(const Cell *pointer, std::size_t count, std::size_t rows, std::size_t cols,
                 std::ptrdiff_t grid_stride, std::ptrdiff_t row_stride, std::ptrdiff_t col_stride) {
    return {pointer, count, rows, cols, grid_stride, row_stride, col_stride};
}

// Grids at `pointer`, packed one after another.
template <class Cell>
batch batch_view(const Cell *pointer, std::size_t count, std::size_t rows, std::size_t cols) {
    // These are unsigned, and may wrap. The library refuses such a shape whatever its strides are.
    const std::size_t row_bytes = cols * sizeof(Cell), grid_bytes = rows * row_bytes;
    return batch_view(pointer, count, rows, cols, static_cast<std::ptrdiff_t>(grid_bytes),
                      static_cast<std::ptrdiff_t>(row_bytes), sizeof(Cell));
}

struct position {
    std::size_t row, col;
};

// How the functions below reach the C ABI. It is not part of the interface.
struct detail::call {
    // Returns whether he makes it.
    template <class Function, class... Rest>
    static bool ask(Function function, const grid &cells, const rules &with, Rest... rest) {
        return ask_with_strides(function, cells, cells.strides_, with, rest...);
    }

    template <class Function, class... Rest>
    static bool ask_with_strides(Function function, const grid &cells,
                                 const std::ptrdiff_t *strides, const rules &with, Rest... rest) {
        // To the C ABI, a cap of 0 would mean none.
        if (with.max_health == 0)
            fail(error(DUNGEON_ERR_OPTIONS, "max_health is 0: leave it empty for no cap"));
        const std::uint32_t flags =
            (with.wall ? DUNGEON_FLAG_WALLS : 0u) | (with.costs ? DUNGEON_FLAG_COSTS : 0u);
        const dungeon_options options = {sizeof options,        flags,
                                         with.wall.value_or(0), with.max_health.value_or(0),
                                         with.threads,          0};
        const dungeon_status status = function(first_cell(cells), cells.rows, cells.cols,
                                               cells.type_, strides, &options, rest...);
        if (status < 0) fail(error(status));
        return status != DUNGEON_NO_ROUTE;
    }

    template <class Entry = std::int64_t, class Function, class... Start>
    static std::vector<Entry> table(Function function, const grid &cells, const rules &with,
                                    Start... start) {
        std::vector<Entry> entries(cells.rows * cells.cols);
        ask(function, cells, with, start..., entries.data(), entries.size());
        return entries;
    }

    // `wall` must be a value that the cells' type can hold.
    static bool is_wall(const grid &cells, position at, std::int64_t wall) {
        const auto *cell = static_cast<const unsigned char *>(first_cell(cells)) +
                           (static_cast<std::ptrdiff_t>(at.row) * cells.strides_[0] +
                            static_cast<std::ptrdiff_t>(at.col) * cells.strides_[1]);
        const auto equals = [cell](auto value) {
            return std::memcmp(cell, &value, sizeof value) == 0;
        };
        switch (cells.type_) {
        case DUNGEON_TYPE_I64: return equals(wall);
        case DUNGEON_TYPE_I32: return equals(static_cast<std::uint32_t>(wall));
        case DUNGEON_TYPE_I16:
        case DUNGEON_TYPE_U16: return equals(static_cast<std::uint16_t>(wall));
        default: return equals(static_cast<std::uint8_t>(wall));
        }
    }

    // Asks a function whose arguments after `start` are the moves and one health.
    template <class Found, class Function, class... Start>
    static std::optional<Found> with_moves(Function function, const grid &cells, const rules &with,
                                           Start... start) {
        std::string moves(cells.rows + cells.cols, '\0');
        std::int64_t health = 0;
        if (!ask(function, cells, with, start..., reinterpret_cast<std::uint8_t *>(moves.data()),
                 moves.size(), &health))
            return std::nullopt;
        moves.resize(moves.size() - 2);
        return Found{health, std::move(moves)};
    }

    static const void *first_cell(const grid &cells) {
        return cells.copy_.empty() ? cells.cells_ : cells.copy_.data();
    }

    static std::vector<std::int64_t> answers(const batch &grids, const rules &with) {
        const grid &first = grids.first_;
        const std::ptrdiff_t strides[] = {grids.grid_stride_, first.strides_[0], first.strides_[1]};
        std::vector<std::int64_t> healths(grids.count);
        ask_with_strides(dungeon_min_health_batch, first, strides, with, grids.count,
                         healths.data());
        return healths;
    }
};

struct best_route {
    std::int64_t min_health;
    std::string moves; // 'R' for right, and 'D' for down
};

struct exit_route {
    std::int64_t exit_health;
    std::string moves;
};

struct mending {
    std::vector<position> walls; // to open, in the order that he passes them
    std::int64_t min_health;     // once they are open
    std::string moves;
};

struct journey {
    std::vector<std::int64_t> healths; // after each cell that he survived
    bool survived;
};

inline std::optional<std::int64_t> min_health(const grid &cells, const rules &with = {}) {
    std::int64_t health = 0;
    if (!detail::call::ask(dungeon_min_health_ex, cells, with, &health)) return std::nullopt;
    return health;
}

inline std::optional<best_route> route(const grid &cells, const rules &with = {}) {
    return detail::call::with_moves<best_route>(dungeon_route, cells, with);
}

// The most health that he can finish with, and a route that leaves him that much.
inline std::optional<exit_route> best_exit_route(const grid &cells, std::int64_t start_health,
                                                 const rules &with = {}) {
    return detail::call::with_moves<exit_route>(dungeon_best_exit_route, cells, with, start_health);
}

inline std::optional<std::int64_t> best_exit(const grid &cells, std::int64_t start_health,
                                             const rules &with = {}) {
    std::int64_t health = 0;
    if (!detail::call::ask(dungeon_best_exit, cells, with, start_health, &health))
        return std::nullopt;
    return health;
}

// The least cap with which he makes it, whatever the rules' own is. With no start health, or 0, he
// starts at the cap.
inline std::optional<std::int64_t> least_cap(const grid &cells,
                                             std::optional<std::int64_t> start_health,
                                             const rules &with) {
    std::int64_t cap = 0;
    if (!detail::call::ask(dungeon_least_cap, cells, with, start_health.value_or(0), &cap))
        return std::nullopt;
    return cap;
}

inline std::optional<std::int64_t> least_cap(const grid &cells, const rules &with = {}) {
    return least_cap(cells, std::nullopt, with);
}

template <class Start, detail::if_start<Start> = 0>
std::optional<std::int64_t> least_cap(const grid &cells, const Start &start_health) {
    return least_cap(cells, start_health, {});
}

// The fewest walls to open so that he makes it. An opened wall is a cell of 0. With no start
// health, or 0, any start that the cap allows will do. It is empty if opening every wall would not
// be enough.
inline std::optional<mending> mend(const grid &cells, std::optional<std::int64_t> start_health,
                                   const rules &with) {
    mending found = {{}, 0, std::string(cells.rows + cells.cols, '\0')};
    auto *moves = reinterpret_cast<std::uint8_t *>(found.moves.data());
    std::size_t count = 0;
    if (!detail::call::ask(dungeon_mend, cells, with, start_health.value_or(0), moves,
                           found.moves.size(), &count, &found.min_health))
        return std::nullopt;
    found.moves.resize(found.moves.size() - 2);
    position at = {0, 0};
    for (std::size_t step = 0; found.walls.size() < count; step++) {
        if (detail::call::is_wall(cells, at, *with.wall)) found.walls.push_back(at);
        (found.moves[step] == 'D' ? at.row : at.col)++;
    }
    return found;
}

inline std::optional<mending> mend(const grid &cells, const rules &with = {}) {
    return mend(cells, std::nullopt, with);
}

template <class Start, detail::if_start<Start> = 0>
std::optional<mending> mend(const grid &cells, const Start &start_health) {
    return mend(cells, start_health, {});
}

// The least health with which he survives `moves`. It is empty where a wall or the cap stops him.
inline std::optional<std::int64_t> route_need(const grid &cells, std::string_view moves,
                                              const rules &with = {}) {
    const auto *steps = reinterpret_cast<const std::uint8_t *>(moves.data());
    std::int64_t health = 0;
    if (!detail::call::ask(dungeon_route_need, cells, with, steps, moves.size(), &health))
        return std::nullopt;
    return health;
}

inline journey replay(const grid &cells, std::int64_t start_health, std::string_view moves,
                      const rules &with = {}) {
    journey made = {std::vector<std::int64_t>(moves.size() + 1), false};
    const auto *steps = reinterpret_cast<const std::uint8_t *>(moves.data());
    std::size_t survived = 0;
    made.survived =
        detail::call::ask(dungeon_replay, cells, with, start_health, steps, moves.size(),
                          made.healths.data(), made.healths.size(), &survived);
    made.healths.resize(survived);
    return made;
}

// The tables are packed row after row. Where he cannot make it, the health table holds 0, and the
// others DUNGEON_UNREACHABLE.
inline std::vector<std::int64_t> need_table(const grid &cells, const rules &with = {}) {
    return detail::call::table(dungeon_need_table, cells, with);
}

inline std::vector<std::int64_t> via_table(const grid &cells, const rules &with = {}) {
    return detail::call::table(dungeon_via_table, cells, with);
}

inline std::vector<std::int64_t> health_table(const grid &cells, std::int64_t start_health,
                                              const rules &with = {}) {
    return detail::call::table(dungeon_health_table, cells, with, start_health);
}

inline std::vector<std::int64_t> margin_table(const grid &cells, std::int64_t start_health,
                                              const rules &with = {}) {
    return detail::call::table(dungeon_margin_table, cells, with, start_health);
}

// The DUNGEON_MARK_ bits of each cell, row after row. He makes it if the first is live.
inline std::vector<std::uint8_t> explain(const grid &cells, std::int64_t start_health,
                                         const rules &with = {}) {
    return detail::call::table<std::uint8_t>(dungeon_explain, cells, with, start_health);
}

// The least health for each grid, or DUNGEON_UNREACHABLE.
inline std::vector<std::int64_t> min_health_batch(const batch &grids, const rules &with = {}) {
    return detail::call::answers(grids, with);
}

template <class Cell, std::size_t Rows, std::size_t Cols>
std::vector<std::int64_t> min_health_batch(
    const std::vector<std::array<std::array<Cell, Cols>, Rows>> &grids, const rules &with = {}) {
    const Cell *first = grids.empty() || Rows == 0 ? nullptr : grids[0][0].data();
    return min_health_batch(
        batch(first, grids.size(), Rows, Cols, sizeof grids[0], sizeof grids[0][0], sizeof(Cell)),
        with);
}

} // namespace dungeon

#endif
