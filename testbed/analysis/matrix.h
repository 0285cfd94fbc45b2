// Who hits whom, layer by layer. It leaves out the pairs that no filter could bring together: two
// fixtures of one body, two solids of which neither is dynamic, and disabled or jointed bodies.
#pragma once

#include "analysis/kinds.h"
#include "document/edit.h"

namespace sieve::testbed {

enum class Relation : std::uint8_t {
    None, ///< There is no pair to judge.
    Hit,
    Sense,
    Pass,
    OneSided, ///< Only one mask holds the other; what follows depends on the world's rule.
    Mixed,    ///< The pairs differ.
};

/// "none", "hit", "sense", "pass", "oneSided" or "mixed".
std::string_view nameOf(Relation relation);

struct MatrixCell {
    Relation relation = Relation::None;
    // Pairs of fixtures, by verdict.
    std::uint64_t colliding = 0;
    std::uint64_t sensing = 0;
    std::uint64_t passing = 0;
    std::uint64_t oneSided = 0; ///< Those of them in which only one mask is open.

    /// "12 colliding pairs and 3 passing pairs."
    [[nodiscard]] std::string sentence() const;
};

struct Matrix {
    struct Layer {
        int bit = 0;
        std::uint64_t fixtures = 0;
    };
    std::vector<Layer> layers;     ///< Each bit that has a name or is in some category.
    std::vector<MatrixCell> cells; ///< Row by row; symmetric.
    /// With many thousands of distinct categories, only the most used ones are judged.
    bool sampled = false;

    [[nodiscard]] const MatrixCell& at(std::size_t row, std::size_t column) const {
        return cells[row * layers.size() + column];
    }
};

/// `members` are those of the whole scene.
Matrix matrixOf(const Scene& scene, std::span<const Member> members);

/// A click on a cell: edits the masks of both layers' fixtures so that they do or do not interact.
Edit setLayersInteract(const Scene& scene, int bitA, int bitB, bool interact);

} // namespace sieve::testbed
