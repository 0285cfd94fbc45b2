// The keys of the scene format. A key, once released, keeps its name, default and meaning.
#include "document/fields.h"

namespace sieve::testbed {
namespace {

using namespace describing;
using namespace std::string_view_literals;

constexpr double largest = maximumCoordinate;
constexpr Range anyNumber{};
constexpr Range size{minimumEdgeLength, largest};
constexpr Range effort{0, 1e15};

constexpr std::array ruleWords = {"both"sv, "either"sv, "own"sv};
constexpr std::array bodyTypeWords = {"static"sv, "kinematic"sv, "dynamic"sv};
constexpr std::array shapeWords = {"circle"sv,  "box"sv,     "polygon"sv,
                                   "capsule"sv, "segment"sv, "chain"sv};
constexpr std::array jointWords = {"revolute"sv, "prismatic"sv, "distance"sv, "weld"sv, "wheel"sv,
                                   "motor"sv,    "mouse"sv,     "pulley"sv,   "gear"sv, "filter"sv};
static_assert(shapeWords.size() == std::variant_size_v<Shape>);
static_assert(jointWords.size() == std::variant_size_v<JointSettings>);

Fields concatenated(std::initializer_list<Field> first, const Fields& second) {
    Fields fields;
    fields.reserve(first.size() + second.size());
    fields.assign(first);
    fields.insert(fields.end(), second.begin(), second.end());
    return fields;
}

template <auto Describe, class T> Group group(std::optional<T>& value) {
    return {&value,
            [](void* erased) {
                auto& optional = *static_cast<std::optional<T>*>(erased);
                return optional ? Describe(*optional) : Fields{};
            },
            [](void* erased, bool present) {
                *static_cast<std::optional<T>*>(erased) =
                    present ? std::optional<T>(T{}) : std::nullopt;
            },
            [] {
                static T fresh{};
                return Describe(fresh);
            }};
}

template <class Variant, std::size_t Index = 0> Variant alternative(std::size_t index) {
    if constexpr (Index + 1 < std::variant_size_v<Variant>)
        if (index != Index)
            return alternative<Variant, Index + 1>(index);
    return Variant(std::in_place_index<Index>);
}

// Parts of bodies

Fields massFields(MassData& mass) {
    return {{"mass", &mass.mass, "The whole mass, in kg", {0, 1e12}, required},
            {"center", pair(mass.center), "The centre of mass, in the body's axes"},
            {"inertia", &mass.inertia, "About the centre, in kg m²", effort}};
}

Fields gridFields(Grid& grid) {
    return {{"columns", &grid.columns, "Copies in the first row", {1, maximumBodies}},
            {"rows", &grid.rows, "Rows of copies", {1, maximumBodies}},
            {"spacing", pair(grid.spacing), "From one column, and one row, to the next, in m"},
            {"taper", &grid.taper, "Copies fewer in each row; 1 is a pyramid", {0, maximumBodies}}};
}

Fields launcherFields(Launcher& launcher) {
    return {{"reach", &launcher.reach, "The longest pull, in m", size},
            {"speed", &launcher.speed, "What the longest pull gives, in m/s", notNegative}};
}

Fields emitterFields(Emitter& emitter) {
    return {{"rate", &emitter.rate, "Bursts a second", {0.001, 100'000}},
            {"burst", &emitter.burst, "Bodies in each burst", {1, maximumBodies}},
            {"start", &emitter.start, "Seconds before the first burst", notNegative},
            {"lifetime", &emitter.lifetime, "Seconds that each body lasts", {0.001, largest}},
            {"count", &emitter.count, "Bodies in all; 0 never stops", {0, anyInteger.highest}},
            {"manual", &emitter.manual, "Fires only for a key"},
            {"launcher", group<launcherFields>(emitter.launcher), "Pull it and let go to fire"}};
}

Fields scatterFields(Scatter& scatter) {
    return {{"position", pair(scatter.position), "Up to this far either way, in m", notNegative},
            {"velocity", pair(scatter.velocity), "Up to this much either way, in m/s", notNegative},
            {"angle", &scatter.angle, "Turns body and velocity up to this, in rad", notNegative},
            {"seed", &scatter.seed, "Picks another random pattern", anyInteger}};
}

Fields originFields(Origin& origin) {
    return {{"file", &origin.file, "The file that it was imported from", anyNumber, required},
            {"line", &origin.line, "In that file; 0 if not known", {0, anyInteger.highest}},
            {"node", &origin.node, "Its path in that file"}};
}

// Shapes

Field rounding(float& radius) {
    return {"radius", &radius, "Rounds the corners outwards, in m", notNegative};
}

Field ends(Vec2& a, Vec2& b) {
    return {"points", TwoPoints{&a, &b}, "The two ends, in the body's axes", anyNumber, required};
}

Fields describe(Circle& circle) {
    return {{"radius", &circle.radius, "From the centre to the rim, in m", size, required},
            {"center", pair(circle.center), "In the body's axes"}};
}

Fields describe(Box& box) {
    return {{"halfExtents", NumberPair{&box.halfWidth, &box.halfHeight},
             "Half the width and half the height, in m", size, required},
            {"center", pair(box.center), "In the body's axes"},
            {"angle", &box.angle, "In the body's axes, in rad"},
            rounding(box.radius)};
}

Fields describe(Polygon& polygon) {
    return {{"points", &polygon.points, "The outline, in either winding", anyNumber, required},
            rounding(polygon.radius)};
}

Fields describe(Capsule& capsule) {
    return {ends(capsule.a, capsule.b),
            {"radius", &capsule.radius, "Half the thickness, in m", size, required}};
}

Fields describe(Segment& segment) { return {ends(segment.a, segment.b)}; }

Fields describe(Chain& chain) {
    return {{"points", &chain.points, "The line, in the body's axes", anyNumber, required},
            {"loop", &chain.loop, "Joins the last point to the first"},
            {"oneSided", &chain.oneSided, "Solid only on the right of the direction of travel"}};
}

// Joints

Fields springFields(Spring& spring) {
    return {{"hertz", &spring.hertz, "Stiffness, as a frequency; 0 gives no force", notNegative},
            {"dampingRatio", &spring.dampingRatio, "0 rings for ever; 1 just stops", notNegative}};
}

Fields turningMotorFields(Motor& motor) {
    return {{"speed", &motor.speed, "What it aims for, in rad/s"},
            {"maxTorque", &motor.maxForce, "The most that it applies, in N m", effort, required}};
}

Fields slidingMotorFields(Motor& motor) {
    return {{"speed", &motor.speed, "What it aims for, in m/s"},
            {"maxForce", &motor.maxForce, "The most that it applies, in N", effort, required}};
}

Field reference(float& angle) {
    return {"referenceAngle", &angle, "B's angle minus A's that counts as 0, in rad"};
}

Field slideAxis(Vec2& axis) {
    return {"axis", pair(axis), "The direction of sliding, in A's axes"};
}

Field slideLimit(std::optional<Limit>& limit) {
    return {"limit", &limit, "The least and the most translation, in m"};
}

Field spring(std::string_view key, std::optional<Spring>& value, std::string_view help) {
    return {key, group<springFields>(value), help};
}

Fields describe(RevoluteJoint& joint) {
    return {reference(joint.referenceAngle),
            {"limit", &joint.limit, "The least and the most angle, in rad"},
            {"motor", group<turningMotorFields>(joint.motor), "Turns B"},
            spring("spring", joint.spring, "Pulls the angle to the target"),
            {"targetAngle", &joint.targetAngle, "Where the spring is at rest, in rad"}};
}

Fields describe(PrismaticJoint& joint) {
    return {slideAxis(joint.axis),
            reference(joint.referenceAngle),
            slideLimit(joint.limit),
            {"motor", group<slidingMotorFields>(joint.motor), "Slides B"},
            spring("spring", joint.spring, "Pulls the translation to the target"),
            {"targetTranslation", &joint.targetTranslation, "Where the spring is at rest, in m"}};
}

Fields describe(DistanceJoint& joint) {
    return {{"length", &joint.length, "At rest, in m; without it, as at the start", notNegative},
            {"limit", &joint.limit, "With a spring, the least and most length, in m", notNegative},
            {"motor", group<slidingMotorFields>(joint.motor), "With a spring, changes the length"},
            spring("spring", joint.spring, "Lets it stretch; 0 hertz and a limit make a rope")};
}

Fields describe(WeldJoint& joint) {
    return {reference(joint.referenceAngle),
            spring("linearSpring", joint.linearSpring, "Lets the anchors part"),
            spring("angularSpring", joint.angularSpring, "Lets it bend")};
}

Fields describe(WheelJoint& joint) {
    return {slideAxis(joint.axis),
            slideLimit(joint.limit),
            {"motor", group<turningMotorFields>(joint.motor), "Turns the wheel"},
            spring("spring", joint.spring, "The suspension")};
}

Fields describe(MotorJoint& joint) {
    return {{"linearVelocity", pair(joint.linearVelocity), "B's, relative to A, in m/s"},
            {"angularVelocity", &joint.angularVelocity, "B's, relative to A, in rad/s"},
            {"maxForce", &joint.maxForce, "To reach the velocity, in N", effort},
            {"maxTorque", &joint.maxTorque, "To reach the angular velocity, in N m", effort},
            reference(joint.referenceAngle),
            spring("linearSpring", joint.linearSpring, "Pulls the anchors together"),
            spring("angularSpring", joint.angularSpring, "Pulls the angle to 0"),
            {"maxSpringForce", &joint.maxSpringForce,
             "The most that the linear spring applies, in N", effort},
            {"maxSpringTorque", &joint.maxSpringTorque,
             "The most that the angular spring applies, in N m", effort}};
}

Fields describe(MouseJoint& joint) {
    Fields fields = springFields(joint.spring);
    fields.push_back(
        {"target", pair(joint.target), "The world point that B's anchor is pulled to"});
    fields.push_back({"maxForce", &joint.maxForce, "The hardest pull, in N", effort});
    return fields;
}

Fields describe(PulleyJoint& joint) {
    return {
        {"groundA", pair(joint.groundA), "The world point that A hangs from", anyNumber, required},
        {"groundB", pair(joint.groundB), "The world point that B hangs from", anyNumber, required},
        {"ratio", &joint.ratio, "Length A + ratio × length B stays the same", {0.001, 1000}},
        {"length", &joint.length, "That sum, in m; without it, as at the start", notNegative}};
}

Fields describe(GearJoint& joint) {
    return {{"ratio", &joint.ratio, "Coordinate A + ratio × coordinate B stays the same"}};
}

Fields describe(FilterJoint&) { return {}; }

Transform startOf(const Scene& scene, const std::optional<BodyRef>& ref) {
    const Body* body = ref ? scene.bodies.find(ref->slot) : nullptr;
    if (!body)
        return {};
    const BodyDef def = placedDef(*body, ref->copy);
    return {def.position, rotationOf(def.angle)};
}

} // namespace

Fields fieldsOf(WorldSettings& world) {
    WorldDef& def = world.def;
    return {
        {"gravity", pair(def.gravity), "The acceleration of a falling body, in m/s²"},
        {"hertz", &world.hertz, "Steps a second", {1, 10'000}},
        {"subSteps", &def.subSteps, "More make stacks and joints stiffer", {1, maximumSubSteps}},
        {"allowSleep", &def.allowSleep, "Lets bodies at rest stop being simulated"},
        {"continuous", &def.continuous, "Keeps fast bodies from tunnelling"},
        {"rule", choice(def.rule, ruleWords), "Which masks must agree: Box2D, Godot 3 or Godot 4"},
        {"restitutionThreshold", &def.restitutionThreshold, "Slower impacts do not bounce, in m/s",
         notNegative},
        {"hitThreshold", &def.hitThreshold, "Slower impacts give no hit event, in m/s",
         notNegative},
        {"maximumSpeed", &def.maximumSpeed, "Speeds are capped at this, in m/s", {0.001, largest}}};
}

Fields fieldsOf(View& view) {
    return {{"center", &view.center, "The point in the middle; without it, all of the scene shows"},
            {"size", &view.size, "The width and height that must show, in m", size},
            {"pixelsPerMeter", &view.pixelsPerMeter, "The scale, if there is no size", size},
            {"yDown", &view.yDown, "Draws y downwards, as most sprite games do"},
            {"labels", &view.labels, "Opens with the bodies' names shown"}};
}

Fields fieldsOf(Header& header) {
    return {{"name", &header.name, "The scene's title"},
            {"description", &header.description, "What to watch, and which bit to try"},
            {"restartAfter",
             &header.restartAfter,
             "Seconds after which the window starts over",
             {0.1, largest}}};
}

Fields fieldsOf(BodyDef& def) {
    return {{"type", choice(def.type, bodyTypeWords), "Only dynamic bodies are pushed"},
            {"position", pair(def.position), "Of the body's origin, in m"},
            {"angle", &def.angle, "From the x axis towards the y axis, in rad"},
            {"linearVelocity", pair(def.linearVelocity), "Of the centre of mass, in m/s"},
            {"angularVelocity", &def.angularVelocity, "How fast it turns, in rad/s"},
            {"linearDamping", &def.linearDamping, "Slows movement, in 1/s", notNegative},
            {"angularDamping", &def.angularDamping, "Slows turning, in 1/s", notNegative},
            {"gravityScale", &def.gravityScale, "Multiplies gravity for this body"},
            {"bullet", &def.bullet, "Never tunnels through moving bodies either"},
            {"fixedRotation", &def.fixedRotation, "Never turns"},
            {"allowSleep", &def.allowSleep, "May fall asleep when at rest"},
            {"awake", &def.awake, "Starts awake"},
            {"enabled", &def.enabled, "A disabled body stands still and touches nothing"},
            {"massData", group<massFields>(def.massData), "Replaces the mass from density"}};
}

Fields templateFieldsOf(Body& body) {
    return {{"grid", group<gridFields>(body.grid), "Repeats the body in rows"},
            {"emitter", group<emitterFields>(body.emitter), "Makes copies as the scene runs"},
            {"scatter", group<scatterFields>(body.scatter), "Varies the copies at random"}};
}

Field originFieldOf(Body& body) {
    return {"origin", group<originFields>(body.origin), "Where an imported body came from"};
}

Fields fieldsOf(Filter& filter) {
    return {{"categoryBits", &filter.categoryBits, "I am"},
            {"maskBits", &filter.maskBits, "I hit"},
            {"groupIndex", &filter.groupIndex, "Shared: below 0 never hits, above 0 always",
             anyInteger}};
}

Fields fieldsOf(Fixture& fixture) {
    FixtureDef& def = fixture.def;
    return concatenated(
        {{"density", &def.density, "Mass for its area, in kg/m²", notNegative},
         {"friction", &def.friction, "A pair uses the square root of the product", notNegative},
         {"restitution", &def.restitution, "Bounce; a pair uses the larger", notNegative},
         {"rollingResistance", &def.rollingResistance, "Slows rolling", notNegative},
         {"conveyorSpeed", &def.conveyorSpeed, "Carries things on top to the right, in m/s"},
         {"sensor", &def.sensor, "Reports overlaps and pushes nothing"},
         {"oneWay", &fixture.oneWay, "Solid only from the side that this points to"}},
        fieldsOf(def.filter));
}

Fields fieldsOf(Shape& shape) {
    return std::visit([](auto& kind) { return describe(kind); }, shape);
}

Fields fieldsOf(Joint& joint) {
    JointDef& def = joint.def;
    return concatenated(
        {{"anchorA", pair(def.anchorA), "In A's axes, or the world's without an A"},
         {"anchorB", pair(def.anchorB), "In B's axes"},
         {"collideConnected", &def.collideConnected, "Lets the two bodies collide"}},
        std::visit([](auto& kind) { return describe(kind); }, joint.settings));
}

std::string_view nameOf(BodyType type) { return bodyTypeWords[static_cast<std::size_t>(type)]; }

std::span<const std::string_view> shapeTypes() { return shapeWords; }
std::span<const std::string_view> jointTypes() { return jointWords; }

Shape defaultShape(std::size_t type) {
    Shape shape = alternative<Shape>(type);
    const Vec2 left{-0.5f, 0};
    const Vec2 right{0.5f, 0};
    if (auto* polygon = std::get_if<Polygon>(&shape))
        polygon->points = {left, right, {0, 1}};
    else if (auto* chain = std::get_if<Chain>(&shape))
        chain->points = {right, left};
    else if (std::holds_alternative<Capsule>(shape))
        shape = Capsule{left, right};
    else if (std::holds_alternative<Segment>(shape))
        shape = Segment{left, right};
    return shape;
}

JointSettings defaultSettings(std::size_t type, const Scene& scene, const Joint& joint) {
    auto settings = alternative<JointSettings>(type);
    const Transform a = startOf(scene, joint.bodyA);
    const Transform b = startOf(scene, joint.bodyB);
    const Vec2 turned = unrotate(a.rotation, Vec2{b.rotation.cosine, b.rotation.sine});
    const float angle = angleOf({turned.x, turned.y});
    const Vec2 anchorA = toWorld(a, joint.def.anchorA);
    const Vec2 anchorB = toWorld(b, joint.def.anchorB);
    if (auto* weld = std::get_if<WeldJoint>(&settings))
        weld->referenceAngle = angle;
    else if (auto* slider = std::get_if<PrismaticJoint>(&settings))
        slider->referenceAngle = angle;
    else if (auto* rod = std::get_if<DistanceJoint>(&settings))
        rod->length = length(anchorB - anchorA);
    else if (auto* mouse = std::get_if<MouseJoint>(&settings))
        mouse->target = anchorB;
    else if (std::holds_alternative<PulleyJoint>(settings))
        settings = PulleyJoint{anchorA + Vec2{0, 2}, anchorB + Vec2{0, 2}};
    return settings;
}

} // namespace sieve::testbed
