# One Wi-Fi pad: an ESP32 and an RC522. See wifi-pad.md.
# Flash each pad with its own number: esphome -s pad 2 run wifi-pad.yaml
substitutions:
  pad: "1"

esphome:
  name: pad${pad}

esp32:
  board: esp32dev
  framework:
    type: esp-idf

# At the usual level, the RC522's driver logs every card.
logger:
  level: WARN

wifi:
  ssid: !secret wifi_ssid
  password: !secret wifi_password
  # A dozing radio holds messages back.
  power_save_mode: none

mqtt:
  broker: !secret broker
  username: pad${pad}
  password: !secret pad_password
  discovery: false
  discover_ip: false
  keepalive: 5s
  # So "online" and the last will, "offline", are retained at pads/padN/status.
  topic_prefix: pads/pad${pad}
  log_topic: null

spi:
  clk_pin: GPIO18
  mosi_pin: GPIO23
  miso_pin: GPIO19

globals:
  - id: lying
    type: std::string
  - id: boot_number
    type: uint32_t
    initial_value: random_uint32()

# What is published while the Wi-Fi is down is lost. So each report says all there is
# to say, and the next one mends the loss. "boot" and "ms" show which reports are late.
script:
  - id: report
    then:
      - mqtt.publish_json:
          topic: pads/pad${pad}
          payload: |-
            root["lying"] = id(lying);
            root["boot"] = id(boot_number);
            root["ms"] = millis();

rc522_spi:
  cs_pin: GPIO21
  reset_pin: GPIO22
  # The driver needs about 150 ms for a sticker's 7-byte UID.
  update_interval: 200ms
  on_tag:
    - lambda: id(lying) = x;
    - script.execute: report
  on_tag_removed:
    - lambda: id(lying).clear();
    - script.execute: report

interval:
  - interval: 1s
    then:
      - script.execute: report
