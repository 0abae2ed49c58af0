// Times Life on lifelib's fastest path, which its Python package does not expose.
// Usage: lifelib_life FILE.rle SIDE GENERATIONS. Prints the seconds and the population.
// The side is 0 for the plane, or 28 times a power of two for a torus. The generations are even.
#include <chrono>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>

#include "upattern.h"

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    std::ifstream file(argv[1]);
    if (!file) return 2;
    std::string cells;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') cells += line;
    }
    const int side = std::stoi(argv[2]);
    using Universe = apg::upattern<apg::VTile28, 28, 28>;
    const std::unique_ptr<Universe> universe(side == 0 ? new Universe() : new Universe(side, side));
    universe->insertPattern(cells);

    const auto start = std::chrono::steady_clock::now();
    universe->advance(0, 0, std::stoi(argv[3]));
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << seconds.count() << ' ' << universe->totalPopulation() << '\n';
}
