#include <fmt/core.h>

#include "croft/core/maths.hpp"
#include "support/script_worlds.hpp"

namespace croft::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// The body starts on line 3.
std::string fault_of_body(const std::string& body, const std::string& top = "") {
  return ScriptWorld(top + "\nnode.each_point(function(point)\n" + body + "\nend)").fault();
}

auto at_line(int line, const std::string& words) {
  return AllOf(StartsWith(fmt::format("mine.lua:{}: node \"it\": ", line)), HasSubstr(words));
}

TEST(ScriptLimits, AnEndlessLoopIsStoppedWhateverCatchesIt) {
  for (const char* body :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "local function again() while true do pcall(again) end end again()",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
        "while true do pcall(error, 'no') end", "string.rep('', 1e18)", "table.move({}, 1, 1e15, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1e15 // 1 end }), 1, 0)",
        "local t = {} for i = 1, 1e4 do t[i] = i end while true do table.sort(t) end"}) {
    EXPECT_THAT(fault_of_body(body), at_line(3, "look for a loop that never ends")) << body;
  }
  EXPECT_THAT(fault_of_body("", "while true do end"), at_line(1, "look for a loop that never ends"));
}

TEST(ScriptLimits, APatternIsStoppedOnlyIfThatTextWouldTakeTooLong) {
  for (const char* body :
       {"string.find(string.rep('a', 5000), '.-.-.-.-.-b')", "string.rep('a', 60):match(string.rep('a?', 60) .. 'b')",
        "('x' .. string.rep('a', 5000)):match('^[a-c]*%l*[%a]*[^x]*%D*b', 2)",
        "string.rep('^', 5000):gmatch('^.*.*.*b')"}) {
    EXPECT_THAT(fault_of_body(body), at_line(3, "has too many ways to match")) << body;
  }
  ScriptWorld world(R"lua(node.each_point(function()
  assert(("oak_tree_large_variant_autumn_03"):match("^([a-zA-Z]+)_([a-zA-Z_]+)_([0-9]+)$") == "oak")
  assert(("12.5, 13.25, 100.0, 45.0, 1.5, oak"):match("^(%S+),%s*(%S+),%s*(%S+),%s*(%S+),%s*(%S+),%s*(%S+)$") == "12.5")
  assert(#(("word "):rep(640)):match("^%s*(.-)%s*$") == 3199)
  assert(("f(a(b))"):match("%f[%a]%a%b()") == "f(a(b))")
  assert(not pcall(string.find, "a", "[a") and not pcall(string.find, "a", "%"))
end))lua",
                    R"(points = "@few")");
  EXPECT_EQ(world.points("it").size, 3U);
}

TEST(ScriptLua, OrdinaryIdiomsWork) {
  ScriptWorld world(R"(node.param("up", "vector", { default = vec(0, 0, 1) })
local doubled = setmetatable({ 7 }, { __index = function(t, k) return 2 * k + t[1] end, __len = function(t) return t[1] end })
node.spill { move = 1 }
node.each_point(function(point)
  assert(params.up.z == 1 and doubled[4] == 15 and #doubled == 7)
  local sum, all = 0, {}
  for _, one in pairs(setmetatable({}, { __pairs = function() return ipairs { 1, 2, 3 } end })) do sum = sum + one end
  for i = 1, 1500 do all[i] = i end
  for key in next, all do all[key] = key % 2 == 0 and key or nil end
  while next(all) do sum, all[next(all)] = sum + 1, nil end
  assert(sum == 756)
  outputs.points:add { key = 4 / 2 }
end, { emits = 1 }))",
                    R"(points = "@few")");
  EXPECT_EQ(world.points("it").size, 6U);
}

TEST(ScriptLua, NoCounterSlipsThrough) {
  EXPECT_THAT(fault_of_body("tally(1)", "local n = 0 local function tally(...) local a = ... n = n + 1 end"),
              at_line(1, R"(it changes "n")"));
  EXPECT_THAT(fault_of_body("point.z = 0. n = n + 1", "local n = 0"), at_line(3, R"(it changes "n")"));
  EXPECT_THAT(
      fault_of_body("local _ = seen.a", "local seen = setmetatable({}, { __index = function(t, k) t[k] = 1 end })"),
      at_line(1, "it changes a table from outside"));
  EXPECT_THAT(fault_of_body("local _ = #seen", "local seen = setmetatable({}, { __len = function(t) t[1] = 1 end })"),
              at_line(1, "it changes a table from outside"));
}

TEST(ScriptLua, WhatWouldBeLostIsRefused) {
  EXPECT_THAT(fault_of_body("point.other = point.id", "node.attribute('other', 'int')"), at_line(3, "holds 53 bits"));
  EXPECT_THAT(fault_of_body("point.sort = 'oak'"), at_line(3, R"(node.attribute("sort", "string"))"));
  EXPECT_THAT(fault_of_body("point.w = 1"), at_line(3, R"(node.attribute("w", "float"))"));
  EXPECT_THAT(ScriptWorld("node.whole(function() return {} end)", "").fault(),
              at_line(1, "give results with an output's add() or keep()"));
}

TEST(ScriptLimits, AMemoryHogIsStoppedWhateverCatchesIt) {
  EXPECT_THAT(fault_of_body("local all = {} while true do all[#all + 1] = {} end"), at_line(3, "more than 64 MiB"));
  EXPECT_THAT(
      fault_of_body("local all = {} while true do pcall(function() for i = 1, 1e9 do all[i] = { i } end end) end"),
      at_line(3, "more than 64 MiB"));
  EXPECT_THAT(fault_of_body("local text = 'x' while true do text = text .. text end"),
              at_line(3, "keep texts shorter"));
  EXPECT_THAT(fault_of_body("pcall(string.rep, 'x', 1e10 // 1)"), at_line(3, "keep texts shorter"));
  EXPECT_THAT(fault_of_body("local function deep() return 1 + deep() end deep()"), StartsWith("mine.lua:3: "));
}

TEST(ScriptLimits, GarbageDoesNotCountAndEachCallStartsAfresh) {
  ScriptWorld world("node.each_point(function() for i = 1, 1e6 do local waste = { i, i, i, i } end end)",
                    R"(points = "@few")");
  EXPECT_EQ(world.points("it").size, 3U);
}

TEST(ScriptLimits, ACancelledBuildEndsInTheMiddleOfACall) {
  ScriptWorld world("node.each_point(function() for i = 1, 1.5e7 do end end)");
  std::stop_source stop;
  world.options.evaluation = {.threads = 1, .stop = stop.get_token()};
  world.world().wire("it");
  const Evaluate work = world.world().step(world.world().plan().steps.size() - 1).evaluate;
  world.world().step(world.world().plan().steps.size() - 1).evaluate = [&](croft::Run& run) {
    stop.request_stop();
    work(run);
    ADD_FAILURE() << "it went on to its end";
  };
  EXPECT_THROW(world.points("it"), Cancelled);
}

TEST(ScriptState, NothingIsCarriedFromOneCallToTheNext) {
  EXPECT_THAT(fault_of_body("count = (count or 0) + 1"), at_line(3, R"(sets the global "count")"));
  EXPECT_THAT(fault_of_body("count = count + 1", "count = 0"), at_line(3, R"(sets the global "count")"));
  EXPECT_THAT(fault_of_body("pcall(function() _G.count = 1 end)"), at_line(3, R"(sets the global "count")"));
  EXPECT_THAT(fault_of_body("local a\ncount = count + 1", "local count = 0"), at_line(4, R"(changes "count")"));
  EXPECT_THAT(fault_of_body("odd, _ = not odd, 1", "local odd, _ = false"), at_line(3, R"(changes "odd")"));
  EXPECT_THAT(fault_of_body("tick()", "local tick = (function() local n = 0 return function() n = n + 1 end end)()"),
              at_line(1, R"(changes "n")"));
  for (const char* body : {"seen[point.id] = true", "seen.deep.n = 2", "table.insert(seen, 1)", "math.pi = 3",
                           "string.len = nil", "params.x = 1", "getmetatable(thing).count = 1", "thing.n = 2"}) {
    EXPECT_THAT(fault_of_body(body, "local seen, thing = { deep = { n = 1 } }, setmetatable({ n = 1 }, {})"),
                at_line(3, "changes a table from outside"))
        << body;
  }
  EXPECT_THAT(fault_of_body("word()", "local word = string.gmatch('a b', '%a')"), HasSubstr("an iterator is kept"));
}

TEST(ScriptState, WhatIsMadeAtTheTopCanStillBeRead) {
  const std::string top = R"(local sizes = { 3, 5, 8, big = 13 }
local Shape = {} Shape.__index = Shape
function Shape.new(side) return setmetatable({ side = side }, Shape) end
function Shape:area() return self.side * self.side end
Shape.__add = function(a, b) return a:area() + b:area() end
local unit, nothing = Shape.new(1), 0 / 0
)";
  EXPECT_EQ(lua_value("#sizes .. table.concat(sizes, ',') .. sizes.big .. select('#', table.unpack(sizes))", top),
            "33,5,8133");
  EXPECT_EQ(lua_value("Shape.new(4) + unit", top), "17");
  EXPECT_EQ(
      lua_value("(function() local n = 0 for _, v in pairs(sizes) do n = n + v end return n, nothing, 1 end)()", top),
      "29");
}

TEST(ScriptLibrary, HasNoFilesProcessesOrBytecode) {
  for (const std::string name : {"io", "os", "require", "load", "dofile", "debug", "package", "coroutine", "rawset"}) {
    EXPECT_THAT(lua_value(name), HasSubstr("scripts have no `" + name + "`"));
  }
  EXPECT_EQ(lua_value("string.dump or ('').dump or getmetatable('') or getmetatable(vec(0, 0))"), "false");
  EXPECT_THAT(ScriptWorld("\x1bLuaT").fault(), HasSubstr("binary chunk"));
}

TEST(ScriptLibrary, GivesNothingThatDiffersBetweenRuns) {
  EXPECT_EQ(lua_value(R"((function() local keys = {}
      for key in pairs { zebra = 1, apple = 1, [2.5] = 1, [10] = 1, [-1] = 1, mango = 1, [true] = 1 } do
        keys[#keys + 1] = tostring(key) end return table.concat(keys, ' ') end)())"),
            "-1 10 2.5 apple mango zebra true");
  EXPECT_EQ(lua_value("next { b = 1, a = 2 } .. next({ b = 1, a = 2 }, 'a') .. tostring(next {})"), "abnil");
  EXPECT_EQ(lua_value("tostring({}) .. string.format(' %s %5.1f ', print, 2) .. tostring(0 / 0)"),
            "a table a function   2.0 nan");
  EXPECT_EQ(lua_value("string.format('%f %g', 0 / 0, -(0 / 0))"), "nan nan");
  // The first argument that is wrong is named, in whatever order a compiler would take them.
  EXPECT_THAT(lua_value("math.clamp({}, {}, {})"), HasSubstr("#1"));
  EXPECT_THAT(lua_value("vec(1, 2, 3).dot('left', 'right')"), HasSubstr("left"));
  EXPECT_THAT(lua_value("string.format('%p', {})"), HasSubstr("gives an address"));
  EXPECT_THAT(lua_value("pairs { [{}] = 1 }"), HasSubstr("can be put in order only"));
  EXPECT_THAT(lua_value("setmetatable({}, { __gc = print })"), HasSubstr("no __gc"));
  EXPECT_THAT(lua_value("math.randomseed(1)"), HasSubstr("seeded already"));
  EXPECT_THAT(lua_value("1", "math.random()"), HasSubstr("call it inside"));
}

TEST(ScriptLibrary, SortsStably) {
  EXPECT_EQ(lua_value(R"((function() local list = {}
      for i = 1, 203 do list[i] = { rank = i * 7 % 5, place = i } end
      table.sort(list, function(a, b) return a.rank < b.rank end)
      for i = 2, #list do
        local a, b = list[i - 1], list[i]
        if a.rank > b.rank or a.rank == b.rank and a.place > b.place then return i end
      end
      table.sort(list, function() return true end)
      local words = { 'b', 'B', 'a' } table.sort(words)
      return #list .. table.concat(words) end)())"),
            "203Bab");
}

TEST(ScriptLibrary, MathsIsCroftsOwnAlsoForPowers) {
  std::string checks = "true";
  for (std::uint64_t trial = 1; trial <= 60; ++trial) {
    const double x = 20 * unit_fraction(mix(trial));
    const double y = 6 * unit_fraction(mix(~trial)) - 3;
    checks += fmt::format(" and {0} ^ {1} == {2} and math.sin({0}) == {3} and math.log({0}) == {4}", x, y,
                          maths::pow(x, y), maths::sin(x), maths::log(x));
  }
  EXPECT_EQ(lua_value(checks), "true");
  EXPECT_EQ(lua_value("table.concat({ 2^3^2, -2^2, 2^-1, (2^2)^3, 2^(1 + 2^1) * 2, '2'^3, math.log(1000, 10) }, ' ')"),
            "512.0 -4.0 0.5 64.0 16.0 8.0 3.0");
  EXPECT_EQ(lua_value("'a^b' .. \"\\\"^\" .. [==[]]^]==] --[[ ^ ]] .. 1"), "a^b\"^]]^1");
  EXPECT_THAT(lua_value("nil ^ 2"), HasSubstr("one side of ^ is nil"));
}

TEST(ScriptLibrary, HasVectorsAndRotations) {
  EXPECT_EQ(lua_value("(vec(1, 2, 3) + 1) * 2 - vec(0, 1) / 2"), "vec(4, 5.5, 8)");
  EXPECT_EQ(lua_value("vec(3, 4):length() + vec(1, 2, 3):dot { 1, 1, 1 } + vec(1, 0):cross(vec(0, 1)).z"), "12.0");
  EXPECT_EQ(lua_value("(rotation.yaw(90) * vec(1, 0) - vec(0, 1)):length() < 1e-12"), "true");
  EXPECT_EQ(lua_value("(rotation.facing(vec(0, 3, 4)) * vec(5, 0) - vec(0, 3, 4)):length() < 1e-12"), "true");
  EXPECT_THAT(fault_of_body("point.position.z = 3"), at_line(3, "a vec never changes"));
}

TEST(ScriptErrors, GiveTheLineAndTheNode) {
  EXPECT_THAT(fault_of_body("local a = 1\nlocal b = a.x.y"), at_line(4, "attempt to index a number value"));
  EXPECT_THAT(fault_of_body("if then"), at_line(3, "unexpected symbol"));
  EXPECT_THAT(fault_of_body("error('too tall')"), at_line(3, "too tall"));
  EXPECT_THAT(fault_of_body("error({})"), at_line(3, "give error() a text"));
  EXPECT_THAT(fault_of_body("local a = point.agee"), at_line(3, R"(did you mean "age")"));
  EXPECT_THAT(fault_of_body("point.weight = 1"), at_line(3, R"(node.attribute("weight", "float"))"));
  EXPECT_THAT(fault_of_body("point.z = 0 / 0"), at_line(3, "must be a finite number"));
  EXPECT_THAT(fault_of_body("point.kind = 3"), at_line(3, "must be a text"));
  EXPECT_THAT(fault_of_body("return 7"), at_line(2, "the function returns 7"));
  EXPECT_THAT(fault_of_body("", "local r = params.radius"), at_line(1, "use them inside its function"));
}

TEST(ScriptErrors, CountLinesInAnyEncodingAndLineEnding) {
  const std::string crlf = "-- é\r\nlocal n = 0\r\nnode.each_point(function()\r\nn = n + 1 end)\r\n";
  EXPECT_THAT(ScriptWorld("\xef\xbb\xbf" + crlf).fault(), at_line(4, R"(changes "n")"));
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("\nerror('x')")) {
    utf16 += {letter, '\0'};
  }
  EXPECT_THAT(ScriptWorld(utf16).fault(), at_line(2, "x"));
}

TEST(ScriptErrors, WhatIsPrintedIsAWarning) {
  ScriptWorld world("node.each_point(function(point)\nprint('z', point.z) end)", R"(points = "@few")");
  world.points("it");
  EXPECT_THAT(world.warnings(), HasSubstr("scripts/mine.lua:2: node \"it\": it prints: z 2.0\n"));
}

}  // namespace
}  // namespace croft::test
