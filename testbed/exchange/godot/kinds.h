// Finds the distinct kinds of colliding object in a project's scenes, and makes a body of each.
#pragma once

#include "document/validate.h"
#include "exchange/godot/nodes.h"

#include <unordered_set>

namespace sieve::testbed::godot {

/// Nodes are of one kind if they get their shapes from the same place, and have the same filter
/// and body type. Names that differ only by a final number, as copies' do, count as the same.
class Kinds {
public:
    Kinds(Project& project, Losses& losses, bool isGodot3)
        : project_(project), losses_(losses), isGodot3_(isGodot3) {}

    void addTree(const Node& root);
    /// A tile set of Godot 4, which holds the filters of the maps that use it.
    void addTileSet(const Section& tileSet, const std::string& name);

    /// Named after their nodes, and where that is not enough, their scenes too.
    std::vector<Body> takeBodies();

private:
    /// What the rule needs to know about a node.
    [[nodiscard]] std::optional<PairSide> sideOf(const Node& node) const;
    void addNode(const Node& node);
    void addObject(const Node& node, const PairSide& side);
    void noteLosses(const Node& node);
    [[nodiscard]] bool isScenery(const Node& tileMap);
    void add(Body body, std::string scene);

    Project& project_;
    Losses& losses_;
    bool isGodot3_;
    std::unordered_set<const Node*> seenNodes_;
    std::unordered_set<const Section*> seenTileSets_;
    std::set<std::tuple<const File*, std::string, std::string, PairSide>> seenKinds_;
    Census census_;
    std::vector<Body> bodies_;
    std::vector<std::string> scenes_; ///< For each body, what tells it from others of its name.
};

} // namespace sieve::testbed::godot
