id: cqb-raid
name: CQB Raid
game: cqb
source: the Setup chapter
summary: A squad breaches a building whose defenders have prepared an ambush.
roles: [response, hostile]
control: response

briefing:
  setup:
    - Read the mission, and draw each floor on a mat with each door in its state.
    - The response player takes the squad. The hostile player has a secret sheet of their own, marked HOSTILE VIEW, with what each marker hides, the rooms' postures and the traps.
    - Put the objectives, the evidence and the civilians in plain sight where the plan shows them.
    - Do the same with the markers, barricades, cameras and sentries. Hidden figures stay off the mat.
    - The response comes in by the numbered entries on the plan.
    - Each side applies its doctrine. The plan already shows what that changes.
    - Go through the ready check. Round 1 opens with the response moving in from off the map.
  rules:
    - "Anchor: the room with the leader, the hostage or the prize. Watch: one hostile there may start on Overwatch. Fallback: a room to retreat to. Trap: it, or a room next to it, is rigged."
    - The response is never told what a marker hides, where traps are, the rooms' postures, who is on Overwatch, the lines of retreat, or which evidence is genuine.
  rulings:
    - The rulebook's Setup chapter has no missions, buildings, force sizes or squad profiles, so these are our own. Our missions are won or lost, with no score.
    - Fewer than half of the hostiles start in the open.
    - A locked or sealed door can be forced, so it cuts no room off. No retreat runs through one, nor through a barricade or a rigged door.
    - What each trap does is for the game's other chapters, or the game master, to say.

# What `check` holds a table to. Take a line away to drop its rule.
checks:
  marker-capacity: error
  markers-apart: error
  trap-count: error
  watch-room: error
  trap-room: error
  anchor-room: error
  mission-stake: error
  response-off-map: error
  entries: error
  rooms-reachable: error
  door-state: error
  room-status: error
  figure-profile: error
  on-the-site: error
  one-anchor: warning
  watch-count: warning
  fallback: warning
  mostly-concealed: warning
  extraction: warning
  anchor-hostage: warning
  links: warning

# From the chapter. It asks for most hostiles to be hidden; that under half may be in the open is our ruling.
limits:
  strong_per_marker: 1
  weak_per_marker: 2
  civilians_per_marker: 1
  hostiles_per_trap: 3
  anchors: 1
  watch_rooms: 1-2
  fallbacks: 1
  open_share_under: 0.5

# Our defaults, for `generate`. The profiles are placeholders for those of your own squad.
forces:
  response: 6
  hostile: 9
  profiles: team-lead breacher shield medic operator
  hostiles_per_strong: 3
  hostiles_per_sentry: 6
  decoy_share: 0.33
  entries: 2

# Our own missions. `parts` says what each piece on the plan is for. A mission may set its own hostiles_per_trap.
missions:
  rescue:
    name: Rescue
    stake: hostage
    brief: A hostage is held somewhere inside, under one of the markers.
    win: The hostage reaches the extraction space alive.
    loss: The hostage dies, or no operator is left standing.
    objectives: Alarm panel
    evidence: Ransom phone
    parts:
      Alarm panel: Secure it first, or the hostage cannot be taken out of the building.
      Ransom phone: Secure it. If it is genuine, the hostile player must name the hostage's room.
      civilian: Each one that the squad kills adds a round's wait at the extraction space.
    open_civilians: 1
  seize-evidence:
    name: Seize the evidence
    stake: evidence
    brief: Only one piece of evidence is genuine. Securing a piece shows what it is.
    win: The genuine evidence is carried to the extraction space.
    loss: The genuine evidence is destroyed, or no operator is left standing.
    objectives: Power switch
    evidence: Ledger, Drive, Sample case
    parts:
      Power switch: Once it is secured, the cameras are off and no trap can destroy evidence.
      civilian: Each one that the squad kills adds a round's wait at the extraction space.
    hidden_civilians: 1
  arrest-leader:
    name: Arrest the leader
    stake: leader
    brief: The hostile leader is inside, and is wanted alive.
    win: The leader is restrained and brought to the extraction space.
    loss: The leader dies or flees the building, or no operator is left standing.
    objectives: Radio set
    evidence: Contact book
    parts:
      Radio set: Once it is secured, the leader can no longer flee.
      Contact book: Secure it. If it is genuine, the hostile player must name the leader's room.
      civilian: Each one that the squad kills adds a round's wait at the extraction space.
    open_civilians: 1
    hidden_civilians: 1

# The edges are the chapter's. Each faction's traps, and its usual barricades and cameras, are our reading of it.
doctrines:
  response:
    nis: {name: NIS, reveals: 1, edge: One marker is turned over before play starts.}
    nfp: {name: NFP, edge: The squad has a spare Restraint Kit. Its first live arrest is worth 1 more if you keep a score.}
    sib: {name: SIB, priority_rooms: 1, edge: One room is marked for intelligence. The first Secure to succeed in it earns a bonus.}
    trg: {name: TRG, weakened_entries: 1, edge: One locked way in has been weakened beforehand.}
    null-halo-cadre: {name: Null Halo Cadre, prepared_breach: true, edge: A wall is ready to blow. One operator may come in there.}
    blue-mercy-contract: {name: Blue Mercy Contract, edge: Once in a campaign mission a Downed ally shrugs off their first failed roll to bleed out.}
  hostile:
    marrow-wake:
      name: Marrow Wake
      edge: The site has one more trap, a dead switch or a martyr trap.
      traps: blast-rig shotgun-string dead-switch wire-alarm
      barricades: 1
      extra_traps: 1
      extra_trap_kinds: dead-switch martyr-trap
    latchwork:
      name: Latchwork
      edge: The site has one more barricade, and one more line of retreat on the defenders' map.
      traps: wire-alarm shotgun-string burn-bin smoke-dump
      barricades: 1
      cameras: 1
      extra_barricades: 1
      extra_routes: 1
    followers:
      name: Followers
      edge: Whoever first breaches the Anchor room must test Nerve.
      traps: relic-flash panic-rite wire-alarm burn-bin
      barricades: 1
    charter-wardens:
      name: Charter Wardens
      edge: The site has one more camera lane, and a door that is sealed to all without a keycard.
      edge_with_no_door: The site has one more camera lane.
      traps: magnetic-lock wire-alarm smoke-dump burn-bin
      barricades: 1
      cameras: 2
      extra_cameras: 1
      keycard_doors: 1

# Where each kind belongs: on a door or a window, in a lane, or beside evidence or a hostage.
traps:
  wire-alarm: door window
  shotgun-string: door
  blast-rig: door
  martyr-trap: door
  magnetic-lock: door
  smoke-dump: lane
  relic-flash: door lane
  panic-rite: lane
  dead-switch: evidence hostage
  burn-bin: evidence

ways_in:
  front: {name: front door}
  rear: {name: rear door}
  side: {name: side access}
  service: {name: service lane}
  walkway: {name: marina walkway}
  garage: {name: garage door, width: 3}
  dock: {name: loading dock, width: 3, most: 2}

# Heavy cover, and the rooms that have it. This and all that follows are our own.
cover:
  car: {size: [2, 3], stands: middle, rooms: "Garage, Ambulance bay"}
  table: {size: [2, 1], stands: middle, rooms: "Dining room, Reading room, Break room, Staff room, Surgery, Meeting room"}
  counter: {size: [3, 1], stands: wall, rooms: "Kitchen, Waiting room, Lobby, Bookshop, Soup counter, Lab, Workshop, Mail room"}
  sofa: {size: [2, 1], stands: wall, rooms: "Living room, Front room, Den"}
  bed: {size: [1, 2], stands: wall, rooms: "Bedroom, Guest room, Nursery, Exam room"}
  cot: {size: [1, 2], stands: wall, most: 3, rooms: "Dormitory, Recovery, Ward"}
  shelves: {size: [2, 1], stands: wall, most: 2, rooms: "Records, Supplies, Pharmacy, Vault, Server room, Index room, Store"}
  desk: {size: [2, 1], stands: wall, rooms: "Office, Study, Security, Dispatch, Foreman, Vestry"}
  altar: {size: [2, 1], stands: middle, rooms: "Sanctuary, Reliquary, Crypt"}
  pews: {size: [3, 1], stands: rows, rooms: Nave}
  racks: {size: [1, 3], stands: rows, rooms: "Main bay, Back bay"}
  files: {size: [1, 2], stands: rows, rooms: Stacks}
  crates: {size: [2, 2], stands: wall, most: 2, rooms: "Loading dock, Packing, Cold store, Undercroft"}

# Each floor is drawn in letters, north at the top, with its alternatives side by side. A dot is no room. A letter
# in the other case is a second room of the same sort. Columns and rows are so many squares wide.
sites:
  row-house:
    name: Row house with garage
    factions: latchwork marrow-wake
    party_walls: east west
    rooms:
      h: {name: Hall, use: passage, stairs: true, ways_in: {front: south}}
      n: {name: Landing, use: passage, stairs: true, roof: true}
      s: {name: Cellar, use: passage, stairs: true}
      g: {name: Garage, opens: h u, windows: false, ways_in: {garage: south}}
      k: {name: Kitchen, opens: h d u, ways_in: {rear: north}}
      l: {name: "Living room, Front room", opens: h n d}
      w: {name: WC, use: closet}
      t: {name: Bathroom, use: closet}
      c: {name: Closet, use: closet, windows: false}
      d: Dining room, Den
      u: Utility, Laundry, Pantry
      b: Bedroom
      o: Study, Workroom, Guest room, Nursery
      v: Boiler room, Coal store, Workshop
    layouts:
      - columns: 2 2-3 3 2 2-3
        rows: 4-5 2-3 3 4-5
        floors:
          -1: |
            .....  .....  .....  .....
            .....  VVS..  ..SVV  .....
            .....  VVSvv  ..SVV  .....
            .....  ..Svv  ..Svv  .....
          0: |
            KKKDD  DDKKK  KKKK.  UKKDD
            UUHDD  UWHKK  UUHWC  UWHLL
            GGHLL  GGHLL  GGHLL  GGHLL
            GGHLL  GGHLL  GGHLL  GGHLL
          1: |
            BBTbb  OOBBB  BBBB.  .....
            BBNbb  TTNBB  TTNOO  BBNTT
            OONoo  bbNOO  bbNOO  BBNbb
            OOBBB  bbbOO  bbbBB  OOObb
      - columns: 3-4 2 3
        rows: 4-5 3 3-4 4
        floors:
          0: |
            KKU  UKK  KKK
            DDH  UWH  UWH
            GGH  GGH  GGH
            GGH  GGH  GGH
          1: |
            BBT  OBB  DDO
            OON  TTN  DDN
            LLN  LLN  LLN
            LLL  LLO  LLL
          2: |
            BBT  ...  OBB
            BBN  TTN  TTN
            bbN  BBN  bbN
            bbO  BBO  ...
  chapel:
    name: Storefront chapel with undercroft
    factions: followers marrow-wake
    party_walls: west
    rooms:
      f: {name: Foyer, use: passage, stairs: true, ways_in: {front: south}}
      h: {name: Passage, use: passage, stairs: true, roof: true, ways_in: {rear: north}}
      n: {name: Nave, use: passage}
      u: {name: Undercroft, use: passage, stairs: true}
      a: {name: Sanctuary, opens: n v, windows: false}
      k: {name: Kitchen, ways_in: {service: east}}
      r: {name: Reliquary, use: secure}
      w: {name: Washroom, use: closet}
      c: {name: "Crypt, Cell, Dormitory, Boiler room, Store, Ossuary", split: 3-5}
      s: Bookshop, Soup counter
      v: Vestry
      o: {name: "Office, Classroom, Donations, Quiet room", ways_in: {rear: north}}
    layouts:
      - columns: 3 3-4 3 2-3 3-4
        rows: 4 4-5 4-5 3-4
        floors:
          -1: |
            RCCU.  CCCUc  .RRU.  CCCU.
            UUUUc  RUUUc  CUUUc  UUUUR
            CCCCc  RCCC.  CUUcc  cUCCR
            .....  .....  .UU..  cU...
          0: |
            VAAHK  AAVHO  AAAHV
            NNNHO  NNNHK  NNNHK
            NNNHW  NNNNo  NNNHO
            SFFFo  SSFFW  FFSSW
      - columns: 3 3-4 2-3 3 3-4
        rows: 3-4 2-3 3 6-7 3
        floors:
          -1: |
            CCCC.  .RRCC  .....
            UUUUU  UUUUU  UUUUU
            RRUcc  CCUUc  CUUUc
            RRUcc  CCUUc  CCRRc
            .....  .....  .....
          0: |
            OOoKK  .OOKK  VVOOK
            HHHHH  HHHHH  HHHHK
            VAAAW  VAAHo  AAAHW
            NNNNN  NNNNo  NNNNO
            SSFFo  SFFFW  SSFFO
  clinic:
    name: Clinic
    factions: charter-wardens latchwork marrow-wake
    rooms:
      r: {name: Waiting room, use: passage, ways_in: {front: south}}
      c: {name: Corridor, use: passage, roof: true, ways_in: {side: west}}
      s: {name: Stairwell, use: passage, stairs: true, windows: false}
      u: {name: Upper stairwell, use: passage, stairs: true, windows: false}
      a: {name: Ambulance bay, windows: false, ways_in: {garage: east}}
      e: {name: Exam room, split: 3-4}
      o: {name: "Office, Records, Staff room, Counselling, Supplies", split: 3-5}
      y: {name: "Ward, Recovery", split: 5-8}
      p: {name: Pharmacy, use: secure}
      t: {name: Surgery, windows: false}
      w: {name: Washroom, use: closet}
      l: Lab, X-ray
    layouts:
      - columns: 4-5 2 3-4 3-4 2 4-5
        rows: 4 2 4-5 2 4-5
        floors:
          0: |
            YYYTTA  OOOOYY  .TTYYY  EEEEAA
            CCCCCA  CCCCCC  CCCCCC  CCCCCC
            ECPLCO  ECLPCT  OCPWCE  YCTTCP
            ECCCCO  ECCCCA  OCCCCE  YCLWCO
            EWRRR.  .RRRWA  OORRAA  YRRRRO
      - columns: 3 4-5 3-4 4-5 4-5
        rows: 4-5 2 4 0-2
        floors:
          0: |
            SEEEA  STTOA  SOEEE
            CCCCC  CCCCC  CCCCC
            WRRPO  EERRP  PRRWA
            .RR..  ..RR.  .RR.A
          1: |
            UYYTT  UOOLL  UTTYY
            CCCCC  CCCCC  CCCCC
            OOLW.  YYYYW  LOOOW
            .....  .....  .....
  archive:
    name: Corporate archive
    factions: charter-wardens
    rooms:
      l: {name: Lobby, use: passage, ways_in: {front: south}}
      c: {name: Corridor, use: passage, roof: true, ways_in: {rear: west}}
      t: {name: Stairwell, use: passage, stairs: true, windows: false}
      u: {name: Upper stairwell, use: passage, stairs: true, windows: false}
      b: {name: Lower stairwell, use: passage, stairs: true, windows: false}
      e: {name: Fire stairs, use: passage, stairs: true, windows: false}
      f: {name: Upper fire stairs, use: passage, stairs: true, windows: false}
      m: {name: Mail room, ways_in: {service: north}}
      s: {name: Security, opens: l c}
      o: {name: "Office, Meeting room, Scanning, Legal, Copy room, Index room", split: 3-5}
      k: {name: Stacks, windows: false}
      a: {name: Anteroom, windows: false}
      v: {name: Vault, use: secure, opens: a}
      x: {name: Server room, use: secure}
      w: {name: Washroom, use: closet}
      r: Reading room
    layouts:
      - columns: 3 3-5 3-4 2-3 3-4 3
        rows: 5 2 4 2-3
        floors:
          0: |
            TOOOMM  TMOOOO  TKKKMW
            CCCCCC  CCCCCC  CCCCCC
            RRLLSE  WSLLRE  OOSLRE
            RRLLW.  .LLLR.  ..LLR.
          1: |
            UKKKXX  UOOOOW  UAVVXO
            CCCCCC  CCCCCC  CCCCCC
            VAOOOF  XKKAVF  KKKOOF
            V.....  .KKVV.  ......
      - columns: 4-5 2 3 3-4 2 4
        rows: 4-5 2 4-5 2 3-4
        floors:
          -1: |
            KKKKXX  VVAKKK  .XXKKK
            KKCCCC  CCCCCC  .CCKKK
            KKBCAV  KKBCXX  VABCOO
            ...CVV  KKKKXX  VCCCOO
            ......  ......  ......
          0: |
            OOOOMM  MMOOO.  RRRMMO
            OCCCCC  CCCCCO  CCCCCO
            OCTWCR  RCTSCO  OCTWCO
            CCCCCR  RCLLCW  OCCCC.
            SSLLLR  RRLLL.  .SLLL.
  warehouse:
    name: Warehouse with loading dock
    factions: latchwork marrow-wake charter-wardens
    rooms:
      h: {name: Passage, use: passage, stairs: true, ways_in: {front: south}}
      f: {name: Main bay, use: passage, roof: true, ways_in: {walkway: north}}
      g: {name: Upper hall, use: passage, stairs: true}
      d: {name: Loading dock, use: passage, windows: false, ways_in: {dock: south}}
      p: {name: "Packing, Workshop", ways_in: {service: east}}
      k: {name: Back bay, opens: f p}
      c: {name: "Cold store, Bonded cage, Tool crib", use: secure}
      o: {name: "Office, Dispatch, Foreman, Records, Lockers", split: 3-5}
      w: {name: Washroom, use: closet}
      b: Break room
    layouts:
      - columns: 4 2-3 4-6 5-6 4-5
        rows: 4-5 3-4 3-4 4
        floors:
          0: |
            CCFFP  PPFFC  KKFFC
            BHFFP  OHFFc  BHFFP
            WHFFc  WHFFF  OHFFP
            OHDD.  BHDDD  WHFDD
          1: |
            .....  OOo..  .....
            OG...  oGO..  OGc..
            OG...  oG...  OGo..
            oo...  oG...  OG...
      - columns: 4-5 4-5 3 4-5 4-5
        rows: 3-4 5 3 4
        floors:
          0: |
            FFFCP  CFFKK  .FFFC
            FFFKK  FFFKK  KFFFP
            FFHKK  FFHWP  KWHFF
            DDHOW  DDHBP  OOHDD
          1: |
            .....  .....  .....
            .....  ..Gcc  .oGo.
            .BGOO  .OGOO  .BGOO
            .OGOc  .OG..  .cGOO
