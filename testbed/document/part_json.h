// Bodies, joints and timelines as JSON: the parts that a scene file is made of.
#pragma once

#include "document/edit.h"
#include "document/fields.h"
#include "document/json_writer.h"

namespace sieve::testbed {

/// All that a body's object holds but its name, fixtures and overrides.
Fields bodyFields(Body& body);
Fields fieldsOf(Drag& drag);
Fields fieldsOf(Teleport& teleport);
Fields fieldsOf(Launch& launch);
/// In the order of Verdict.
std::span<const std::string_view> verdictWords();

/// The name stays empty if the object gives none.
Body readBody(Json object, const Layers& layers);
/// Lines after the first are indented by more than `indent`.
std::string writeBody(const Body& body, const Layers& layers, std::size_t indent);

bool isGear(Json joint);
/// A gear's joints must be in the scene already.
Joint readJoint(Json object, const Scene& scene);
std::string writeJoint(const Joint& joint, const Scene& scene);

/// Sets the scene's timeline, and keeps a slot free for each body and joint that it adds.
void readTimeline(Json list, Scene& scene);
/// Leaves out entries about things that edits have removed, which would do nothing.
std::vector<std::string> writeTimeline(const Scene& scene);

/// Reads the keys that say what a change does to a filter, and leaves the others to the caller.
SetFilter readFilterChange(Json object, const Layers& layers);
/// Adds the keys that say what a change does to a filter.
void writeFilterChange(JsonObject& object, const SetFilter& change, const Layers& layers);

} // namespace sieve::testbed
