// Calls a C++ solution on the grid in standard input, and writes its answer to a file.
// The headers are those that a solution may use without including them.
#include <pthread.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace dungeon_driver {

template <class Cell>
using Grid = std::vector<std::vector<Cell>>;

// It is read before the solution's own static objects are made, as those may read or close stdin.
inline const Grid<long long> cells = [] {
    std::size_t rows = 0, cols = 0;
    if (std::scanf("%zu %zu", &rows, &cols) != 2) std::abort();
    Grid<long long> grid(rows, std::vector<long long>(cols));
    for (auto &row : grid)
        for (auto &cell : row)
            if (std::scanf("%lld", &cell) != 1) std::abort();
    return grid;
}();

template <class Cell, class Solve>
void answer(const char *path, Solve solve) {
    Grid<Cell> grid;
    for (const auto &row : cells) grid.emplace_back(row.begin(), row.end());
    const auto health = solve(grid);
    std::ofstream(path) << std::setprecision(20) << +health;
}

template <class Solve>
int drive(const char *path, Solve solve) {
    std::function<void()> work = [&] {
        if constexpr (std::is_invocable_v<Solve, Grid<long long> &> &&
                      !std::is_invocable_v<Solve, Grid<int> &>) {
            answer<long long>(path, solve);
        } else {
            answer<int>(path, solve);
        }
    };
    const auto run = [](void *given) -> void * {
        (*static_cast<std::function<void()> *>(given))();
        return nullptr;
    };
    // A thread is the portable way to get a deep stack.
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{256} << 20);
    return pthread_create(&thread, &attributes, run, &work) || pthread_join(thread, nullptr);
}

} // namespace dungeon_driver
