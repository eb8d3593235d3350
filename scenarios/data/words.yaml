# Everyday words for terrain, by look. Each may be typed as a kind in any game that has the kind it stands for, and in
# a piece's name it suggests the look. Menus and messages offer only the first word of each row.
# Every size and height is assumed, and in inches; where there is none, it is the kind's. A game's own `words` win.
building:
  - {words: [building, shop, store, bar, diner, cafe, clinic, office, house, station, garage, workshop], kind: building}
  - {words: [hab, hab-block, apartment, tenement, hotel, tower-block, skyscraper], kind: building, size: [6, 6], height: 7}
  - {words: [warehouse, factory, hangar, barn, church, chapel, temple, depot, car-park], kind: building, size: [8, 6], height: 4}
  - {words: [shack, hut, shed, cabin, cottage, bunker, tent], kind: building, size: [4, 3], height: 2.5}
  - {words: [kiosk, booth, stall, market-stall, guardhouse], kind: building, size: [3, 2], height: 2.25}
  - {words: [tower, watchtower, water-tower, chimney], kind: building, size: [3, 3], height: 7.5}
  - {words: [silo, fuel-tank, water-tank, oil-tank, gas-tank, storage-tank], kind: barrier, size: [3, 3], height: 4}
  - {words: [platform], kind: building, size: [4, 4], height: 2.5}
ruin:
  - {words: [ruin, ruined-building, ruined-corner], kind: corner, size: [6, 5], height: 3}
container:
  - {words: [container, shipping-container, cargo-container], kind: container}
walkway:
  - {words: [gantry, walkway, bridge, catwalk, gangway, footbridge, skybridge, plank], kind: walkway}
ladder:
  - {words: [ladder, fire-escape], kind: ladder}
  - {words: [stairs, staircase, stairway, steps, ramp], kind: ladder, size: [2.5, 1.25], height: 2.5}
vehicle:
  - {words: [car, vehicle, taxi, cab, police-car, sedan, jeep, buggy, pickup, wreck], kind: barrier, size: [4, 2], height: 1.5}
  - {words: [van, ambulance, limo, limousine, suv, caravan, tractor, wagon], kind: barrier, size: [5, 2.25], height: 2}
  - {words: [truck, lorry, tanker, trailer], kind: barrier, size: [7, 2.5], height: 2.5}
  - {words: [bus, coach, tram], kind: barrier, size: [8, 2.25], height: 2.5}
  - {words: [tank, apc, bulldozer, digger], kind: barrier, size: [5, 3], height: 2}
  - {words: [forklift, cart], kind: barrier, size: [3, 1.5], height: 1.75}
  - {words: [motorbike, motorcycle, bike, scooter], kind: obstacle, size: [2, 0.75], height: 0.75}
wall:
  - {words: [wall, barrier, hoarding, palisade], kind: barrier, size: [6, 0.5], height: 2}
  - {words: [billboard, advert], kind: barrier, size: [4, 0.5], height: 4}
  - {words: [bus-stop, bus-shelter], kind: barrier, size: [3, 1], height: 2}
  - {words: [jersey-barrier, concrete-barrier, road-barrier, barricade, roadblock, low-wall], kind: obstacle}
  - {words: [sandbags], kind: obstacle, size: [3, 0.75], height: 0.75}
  - {words: [pipeline, pipes], kind: obstacle, size: [6, 1], height: 1}
fence:
  - {words: [fence, fencing, chain-fence, chain-link, chain-link-fence, railing, guardrail, gate], kind: obstacle, size: [6, 0.25], height: 1}
  - {words: [barbed-wire, razor-wire], kind: obstacle, size: [4, 0.75], height: 0.75}
scatter:
  - {words: [crate, box, scatter, cargo], kind: barrier, size: [1.5, 1.5], height: 1.5}
  - {words: [dumpster, skip], kind: barrier, size: [2, 1.25], height: 1}
  - {words: [barrels, drums, oil-drums, tyres, tires, cable-reel], kind: barrier, size: [1.5, 1.5], height: 1}
  - {words: [vending-machine, atm, phone-box, phone-booth, locker, cabinet, fuel-pump], kind: barrier, size: [1, 0.75], height: 1.5}
  - {words: [generator, machine, machinery, transformer, console, air-conditioner], kind: barrier, size: [2, 1.5], height: 1.5}
  - {words: [statue, monument, pillar, column, fountain], kind: barrier, size: [1.5, 1.5], height: 3}
  - {words: [bench, planter, sofa, desk], kind: obstacle, size: [2, 0.75], height: 0.75}
  - {words: [pallets, sacks, bales, trash, rubbish, garbage, junk], kind: obstacle, size: [1.5, 1.5], height: 0.75}
  - {words: [bin, trash-can, bollard, hydrant, mailbox, traffic-cone], kind: obstacle, size: [0.75, 0.75], height: 0.75}
  - {words: [lamp-post, street-lamp, streetlight, traffic-light, signpost], kind: obstacle, size: [0.75, 0.75], height: 3}
trees:
  - {words: [wood, forest, trees, copse, grove, jungle, orchard], kind: area, size: [6, 4], height: 3}
rocks:
  - {words: [rock, boulder, crag, stone, outcrop], kind: barrier, size: [3, 3], height: 2.5}
hedge:
  - {words: [hedge, hedgerow], kind: obstacle, size: [6, 1], height: 1}
  - {words: [bush, shrub, thicket], kind: obstacle, size: [2, 1.5], height: 1}
hill:
  - {words: [hill, mound, knoll, dune], kind: barrier, size: [9, 6], height: 1.5}
rubble:
  - {words: [rubble, debris, crater, scrap], kind: area, size: [5, 4], height: 1}
