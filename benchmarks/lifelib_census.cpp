// The rival in census.py: lifelib's tiles and classifier, driven as a soup searcher drives them.
// It takes a prefix and a number of soups, and prints how many objects they leave.
#include "upattern.h"
#include "classifier.h"
#include "incubator.h"
#include "soup/hashsoup.h"

#ifdef __AVX512F__
const int ROWS = 44;
#else
const int ROWS = 28;
#endif
using Universe = apg::upattern<apg::VTile<ROWS>, 28, ROWS>;

// Until the population has been the same at every twelfth generation for a while.
void settle(Universe &universe) {
    int last = -1, alike = 0;
    for (int look = 0; look < 5000 && alike < 10; look++) {
        universe.advance(0, 0, 12);
        int population = universe.totalPopulation();
        alike = population == last ? alike + 1 : 0;
        last = population;
    }
}

int main(int, char **arguments) {
    apg::lifetree<uint32_t, 1> tree(400);
    apg::classifier classifier(&tree, "b3s23");
    std::map<std::string, int64_t> counts;
    for (int soup = 0; soup < atoi(arguments[2]); soup++) {
        std::vector<apg::bitworld> cells = {apg::hashsoup_inner(arguments[1] + std::to_string(soup), "C1")};
        Universe universe;
        universe.insertPattern(cells);
        settle(universe);
        universe.decache();
        universe.advance(0, 1, 16);  // with a history, which joins the phases of each object
        apg::incubator<56, 2 * ROWS> ash;
        apg::copycells(&universe, &ash);
        classifier.deeppurge(counts, ash, nullptr, true, true);
    }
    int64_t objects = 0;
    for (auto &entry : counts) objects += entry.second;
    std::cout << objects << std::endl;
}
