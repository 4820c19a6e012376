//! Levels as people draw them, and as other programs print them.

use motionlab_grid::{Cell, ErrorKind, Format, Grid, Numbers, TextMap, WALL};
use proptest::prelude::*;
use proptest::test_runner::Config;

/// In these tests a slash ends a row, unless the text has lines of its own.
fn read(text: &str, numbers: &Numbers) -> Result<TextMap, String> {
    let text = if text.contains('\n') { text.into() } else { text.replace('/', "\n") };
    TextMap::read(&text, numbers).map_err(|error| error.to_string())
}

fn picture(text: &str, numbers: &Numbers) -> String {
    match read(text, numbers) {
        Ok(map) => {
            map.grid.to_text(Format::Maze).trim_end().replace('\n', "/").replace('x', "#").replace('-', ".")
        }
        Err(message) => message,
    }
}

fn assert_refused(text: &str, numbers: &Numbers, words: &[&str]) {
    let message = read(text, numbers).map(|map| map.grid.to_text(Format::Table)).expect_err(text);
    assert!(words.iter().all(|word| message.contains(word)), "{text:?}: {message}");
}

#[test]
fn a_table_of_zeros_and_ones_is_read_only_when_its_meaning_is_given() {
    let spellings = [
        "0,0,0/1,1,0",
        "0 0 0/1 1 0",
        "000/110",
        "3 2/000/110",
        "3/2/000/110",
        "[/  \"000\",/  \"110\"/]",
        "2 3/0 0 0/1 1 0",
        "FALSE;FALSE;FALSE/TRUE;TRUE;FALSE",
        "[[0,0,0],[1,1,0]]",
        "[ [ 0, 0, 0 ], [ 1, 1, 0 ] ]",
        "[[0 0 0]/ [1 1 0]]",
        "[[0. 0./  0.]/ [1. 1./  0.]]",
        "[[False False False]/ [ True  True False]]",
        "array([[0, 0, 0],/       [1, 1, 0]], dtype=uint8)",
        "[0, 0, 0]/[1, 1, 0]",
        "[/  0, 0, 0,/  1, 1, 0/]",
        "[\n  [\n    0,\n    0,\n    0\n  ],\n  [\n    1,\n    1,\n    0\n  ]\n]",
        "// [1, 2]\nconst level = [\n  [0, 0, 0], // 7 is the top\n  [1, 1, /* 5 */ 0],\n];",
        "int map[2][3] = {{0, 0, 0}, {1, 1, 0}};",
        "```json\n[[0,0,0],[1,1,0]]\n```",
    ];
    for text in spellings {
        assert_refused(text, &Numbers::Unstated, &["ambiguous", "`walls`"]);
        assert_eq!(picture(text, &Numbers::Walls(vec![1.0])), ".../##.", "{text}");
        assert_eq!(picture(text, &Numbers::Open(vec![1.0])), "###/..#", "{text}");
        assert_eq!(read(text, &Numbers::Costs).unwrap().grid.costs(), [0, 0, 0, 1, 1, 0], "{text}");
    }
}

#[test]
fn a_few_goals_among_ones_are_costs() {
    assert_eq!(Grid::parse("1,1\n1,0").unwrap().costs(), [1, 1, 1, 0]);
    assert!(Grid::parse(format!("0,0{}", ",1".repeat(19))).is_ok());
    assert!(Grid::parse(format!("0,0{}", ",1".repeat(18))).is_err());
}

#[test]
fn a_table_that_may_have_labels_or_tiles_is_read_with_a_doubt() {
    let doubt = |text, numbers| read(text, &numbers).unwrap().doubt.unwrap_or("none");
    assert!(doubt("0,1,2,3,4/1,0,0,1,1", Numbers::Walls(vec![1.0])).contains("first row"));
    assert!(doubt("1,9/2,1/3,1/4,255/5,1", Numbers::Unstated).contains("first column"));
    assert!(doubt("0,0,2/0,1,0", Numbers::Unstated).contains("`open`"));
    assert_eq!(doubt("0,0,2/0,1,0", Numbers::Costs), "none");
    assert_eq!(doubt("0,0,255/0,1,0", Numbers::Unstated), "none");
    assert_eq!(doubt("1,2,3,4,4/1,1,1,1,1", Numbers::Unstated), "none");
}

#[test]
fn a_title_may_hold_an_array_or_a_word_for_a_missing_number() {
    for titled in ["Map,None,Easy/1,255/1,1", "Walls,None/1,255/1,1", "NA/-x/--", ",Costs/1,255/2,1"] {
        assert_eq!(picture(titled, &Numbers::Unstated), ".#/..", "{titled}");
    }
    assert_eq!(picture("start: [[1,2]]/2,1,255/1,2,2", &Numbers::Unstated), "..#/...");
}

#[test]
fn tile_numbers_are_refused_with_the_way_on() {
    for text in ["-1,395/-1,-1", "1,395/1,1", "[[-1,395],[-1,-1]]", "0.5,395/0.5,0.5"] {
        assert_refused(text, &Numbers::Unstated, &["`walls`", "`open`"]);
        assert_eq!(picture(text, &Numbers::Walls(vec![7.0, 395.0, f64::NAN])), ".#/..");
        assert_eq!(picture(text, &Numbers::Open(vec![1.0, 0.5, -1.0])), ".#/..");
    }
    assert_eq!(TextMap::count_numbers("-1,395\n-1,0"), Ok(vec![(-1.0, 2), (0.0, 1), (395.0, 1)]));
    assert_eq!(TextMap::count_numbers("#.\n.."), Ok(vec![]));
}

#[test]
fn gaps_are_floor_where_they_do_not_just_part_the_symbols() {
    let cases = [
        ("#####/#   #/# # #/#####", "#####/#...#/#.#.#/#####"),
        ("# ###/# ###/# ###", "#.###/#.###/#.###"),
        ("  #####/  #/  # ###", "#####/#..../#.###"),
        ("  ##/####", "..##/####"),
        ("## /#  /###", "##./#../###"),
        ("# #/   /# #", "#.#/.../#.#"),
        ("####//#  #/####", "####/#..#/####"),
        ("#. #/# .#", "#..#/#..#"),
        ("[/  \"## #\",/  \"#  #\"/]", "##.#/#..#"),
        ("x,,x/,,/x,x,", "#.#/.../##."),
        ("x\t\tx/x\t\tx", "#.#/#.#"),
        ("█ █/███", "#.#/###"),
        ("4 2/#  #/####", "#..#/####"),
        ("## ##/     /## ##", "##.##/...../##.##"),
        ("x,x,x/,,/x,x,x", "###/.../###"),
        ("  s  /## ##", "...../##.##"),
        ("# # # #/# S   #/# #   #/# # # #", "####/#..#/##.#/####"),
        ("# . #/. . #", "#.#/..#"),
        ("..#/#. ./...", "..#/#../..."),
        ("     / ### /     ", "...../.###./....."),
        (" # / # /   ", ".#./.#./..."),
        ("    /####/#  #/####", "####/#..#/####"),
        ("const maze = `/## #/#  #/`;", "##.#/#..#"),
        ("Goals: [[1, 1]]/###/# #", "###/#.#"),
        ("LEVEL 1/..#.../......", "..#.../......"),
        ("..# #../#.. ..#", "..##../#....#"),
    ];
    for (text, expected) in cases {
        assert_eq!(picture(text, &Numbers::Unstated), expected, "{text}");
    }
    assert_refused("# #//# #/# #", &Numbers::Unstated, &["line 2", "row of floor"]);
    assert_refused("###/##", &Numbers::Unstated, &["line 2", "2 cells"]);
}

#[test]
fn a_maze_gives_its_ends() {
    let ends = |text| read(text, &Numbers::Unstated).map(|map| (map.start, map.goals));
    assert_eq!(ends("#####/#S.E#/#####"), Ok((Some(Cell::new(1, 1)), vec![Cell::new(3, 1)])));
    assert_eq!(ends("Eggs/s-/xg"), Ok((Some(Cell::new(0, 0)), vec![Cell::new(1, 1)])));
    assert_eq!(ends("S G/# #/E #"), Ok((Some(Cell::new(0, 0)), vec![Cell::new(2, 0), Cell::new(0, 2)])));
    assert_eq!(ends("type octile/height 1/width 2/map/SG"), Ok((None, vec![])));
}

#[test]
fn a_maze_of_lines_between_posts_has_a_cell_for_each_room_wall_and_post() {
    let drawings = [
        "+--+--+/|S |  |/+  +  +/|    G/+--+--+",
        "Maze 7/  o---o---o/  | S |   |/  o   o   o/  |     G/  o---o---o",
        "+-+-+/|S| |/| | |/+ + +/|  G/+-+-+",
    ];
    for text in drawings {
        assert_eq!(picture(text, &Numbers::Unstated), "#####/#.#.#/#.#.#/#..../#####", "{text}");
        let map = read(text, &Numbers::Unstated).unwrap();
        assert_eq!((map.start, map.goals), (Some(Cell::new(1, 1)), vec![Cell::new(3, 3)]));
    }
    let plain_rim = "+--+--+/|     |/|  +--|/|     |/+--+--+";
    assert_eq!(picture(plain_rim, &Numbers::Unstated), "#####/#...#/#.###/#...#/#####");
    assert_refused("+--+--+/| |   |/+--+--+", &Numbers::Unstated, &["line 2, column 3", "out of line"]);
    assert_refused("+--+--+/|  |  |", &Numbers::Unstated, &["last row"]);
    assert_eq!(picture("+-----+/| Map |/+-----+/#./..", &Numbers::Unstated), "#./..");
}

#[test]
fn what_could_be_read_in_two_ways_is_refused_with_the_cause() {
    let cases = [
        ("116/138/213", "digits with nothing between"),
        ("2 2/1 9/255 1", "size of the table"),
        ("P2/3 2/255/0 0 0/254 254 0", "gridFromOccupancy"),
        ("P5/# saved/3 2/255/\0\0\0\0\0\0", "gridFromOccupancy"),
        ("image: map.pgm/resolution: 0.05/origin: [0, 0, 0]", "gridFromOccupancy"),
        ("{\"layers\":[{\"data\":[1,2]}],\"tilewidth\":8}", "gridFromTiled"),
        ("<?xml version=\"1.0\"?>/<map width=\"1\">", "gridFromTiled"),
        ("{\"map\": [[1,2],[3,4]]}", "JSON object"),
        ("PK\x03\x04\x14\0", "save as CSV"),
        ("1,2,3/4,five,6", "row 2, column 2"),
        ("[[1,2],[3]]", "1 cells, but the first has 2"),
        ("[[1,2],[3,4]", "closing bracket"),
        ("[[[1,2]],[[3,4]]]", "two dimensions"),
        ("[[1 2 ... 8 9]/ [1 2 ... 8 9]]", "shortened"),
        ("[[1,2]]/[[3,4]]", "second array"),
        ("[1,2,3,4]", "flat array"),
        ("010/01/000", "digits with nothing between"),
        ("[[1,2]]/2,1,2", "outside the brackets"),
        ("[[1,1,1],[1,255,1]]/0 0/2 1", "outside the brackets"),
        ("map = [[1,1,1],[1,255,1]]/0 0/2 1", "outside the brackets"),
        ("[/  1,/  255,/  1/]", "flat array"),
        (",0,1/0,1,255/1,1,1", "index=False"),
        ("\"\",\"V1\",\"V2\"/\"1\",1,255/\"2\",1,1", "rows below are numbered"),
        ("NA,NA/1,1/1,1", "row 1, column 1"),
        ("#####/#@$.#/#####", "Grid.from"),
        ("\"#\" \"#\" \"#\"/\"#\" \" \" \"#\"", "2 cells"),
        ("+--+--+/|  |  |/|     |/+--+--+", "no posts between"),
        ("{\"__header__\": {\"app\": \"LDtk\"}}", "IntGrid"),
        ("maze = \"\"\"#####/#S E#/#####\"\"\"", "middle of this line"),
        ("A = [1 2 1;/2 1 2;/2 2 1/]", "middle of this line"),
        ("inf,inf,inf/1,1,1/1,1,1", "row 1, column 1"),
        ("####/#  #/####//####/#  #/####", "second maze"),
        ("+--+--+ exit/|  |  |/+  +--+/|     |/+--+--+", "evenly spaced posts"),
        ("+-------+/| S   E |/+-------+", "a box"),
        ("+--+--+/| o   |/+--+--+", "out of line"),
    ];
    for (text, cause) in cases {
        assert_refused(text, &Numbers::Unstated, &[cause]);
    }
    for (bytes, cause) in [
        (&b"\x89PNG\r\n"[..], "fromImage"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "fromImage"),
        (b"\x93NUMPY\x01\0", "savetxt"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "CSV"),
    ] {
        assert!(Grid::parse(bytes).unwrap_err().to_string().contains(cause), "{bytes:?}");
    }
    assert_eq!(read("116/138/213", &Numbers::Costs).unwrap().grid.costs(), [1, 1, 6, 1, 3, 8, 2, 1, 3]);
    assert_eq!(read("2 2/1 9/255 1", &Numbers::Costs).unwrap().grid.height(), 3);
    let walls = Numbers::Walls(vec![1.0]);
    assert_eq!(picture("3/010/010/000", &walls), ".#./.#./...");
    assert_refused("00S00/01110/00000", &walls, &["line 1, column 3", "a digit"]);
    assert_refused("111/101/1111", &walls, &["4 cells"]);
    assert_refused("[[\"0101\"],[\"0110\"]]", &walls, &["one number"]);
    assert_eq!(Grid::parse("1,2\n3,4").unwrap().costs(), [1, 2, 3, 4]);
    assert_eq!(Grid::parse("1\n20\n255").unwrap().costs(), [1, 20, 255]);
}

#[test]
fn an_array_on_one_line_may_be_as_large_as_any_map() {
    let row = format!("[{}]", ["7"; 1000].join(","));
    assert_eq!(Grid::parse(format!("[{}]", [&row[..]; 600].join(","))).unwrap().height(), 600);
    let too_wide = Grid::parse(format!("[[{}]]", ["7"; 20_000].join(",")));
    assert!(matches!(too_wide, Err(e) if e.kind() == ErrorKind::Limit));
}

proptest! {
    #![proptest_config(Config { cases: 2000, failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_table_of_small_costs_reads_back(width in 1..4usize, height in 1..5usize, costs in prop::array::uniform12(0..4u8), top in 1..4u8) {
        let costs = costs[..width * height].iter().map(|&cost| cost.min(top)).collect();
        let grid = Grid::from_costs(width, height, costs).unwrap();
        prop_assert_eq!(Grid::parse(grid.to_text(Format::Table)), Ok(grid));
    }

    #[test]
    fn a_walled_maze_with_spaces_reads_back(inside: [[bool; 5]; 4], indent in 0..3usize, ending in 0..3usize) {
        let is_wall = |x: usize, y: usize| x.is_multiple_of(6) || y.is_multiple_of(5) || inside[y - 1][x - 1];
        let row = |y| " ".repeat(indent) + &(0..7).map(|x| if is_wall(x, y) { '#' } else { ' ' }).collect::<String>();
        let text = (0..6).map(row).collect::<Vec<_>>().join(["\n", "  \r\n", "\n\n"][ending]);
        let costs = (0..42).map(|at| if is_wall(at % 7, at / 7) { WALL } else { 1 }).collect();
        prop_assert_eq!(Grid::parse(text), Grid::from_costs(7, 6, costs));
    }

    #[test]
    fn damaged_drawings_and_arrays_never_panic(sample in 0..5usize, damage: [(usize, usize); 4]) {
        let samples = ["+--+--+\n|S |  |\n+--+--+", "####\n#S #\n# G#", "[[1,2],\n [3,4]]", "x,,x\n,,\nx,x", "3 1\n010"];
        let pieces = ["", "\"", ",", "\t", " ", "\r", "\n", "é", "[", "]", "+", "|", "-", "/*", "#", "\u{feff}"];
        let mut text: Vec<_> = samples[sample].split("").collect();
        for (place, piece) in damage {
            let place = place % text.len();
            text[place] = pieces[piece % pieces.len()];
        }
        _ = (Grid::parse(text.concat()), TextMap::count_numbers(&text.concat()));
    }
}
