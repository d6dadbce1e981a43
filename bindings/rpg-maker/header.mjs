// The comment blocks that RPG Maker's editors read. Each text is in English, then in Chinese.

import { readFileSync } from "node:fs";

const PLACES = [
  "this",
  "player",
  "event:1",
  "follower:1",
  "actor:1",
  "enemy:1",
  "user",
  "picture:1",
  "map:8,6",
  "screen",
  "screen:400,300",
];

const place = (text, desc) => ({ text, desc, type: "combo", option: PLACES });
const flag = (text, desc) => ({ text, desc, type: "boolean", default: "false" });

const PARAMETERS = {
  folder: {
    text: ["Folder", "文件夹"],
    desc: [
      "The folder of the game that holds the .ron presets and their images.",
      "游戏中存放 .ron 预设及其图片的文件夹。",
    ],
    default: "arcspark",
  },
  stopOnError: {
    text: ["Stop on an error", "出错时停止"],
    desc: [
      "On: a mistake shows the error screen. Off: it goes to the console (F8), and the game carries on.",
      "开：出错时显示错误画面。关：只写入控制台（F8），游戏继续。",
    ],
    type: "boolean",
    default: "true",
  },
};

const name = {
  text: ["Name", "名称"],
  desc: [
    'The name given in Play, or else its preset. "all" means every effect.',
    "播放时起的名称；没有起名则写预设名。all 表示全部特效。",
  ],
};
const wait = flag(
  ["Wait", "等待结束"],
  ["Holds the event until it has finished.", "事件等到特效结束再继续。"],
);
const elsewhere = place(
  ["Place", "位置"],
  ["Empty: where the effect is.", "留空：特效所在的位置。"],
);

const LOOK = {
  x: {
    text: ["Offset X", "偏移 X"],
    desc: ["Pixels to the right of the centre of its place.", "相对位置中心向右的像素数。"],
  },
  y: {
    text: ["Offset Y", "偏移 Y"],
    desc: ["Pixels below the centre of its place.", "相对位置中心向下的像素数。"],
  },
  scale: { text: ["Scale", "缩放"], desc: ["1 is the preset's size.", "1 为预设的大小。"] },
  angle: { text: ["Angle", "角度"], desc: ["Degrees clockwise.", "顺时针的度数。"] },
  mirror: {
    text: ["Mirror", "镜像"],
    desc: ["Flips it left to right.", "左右翻转。"],
    type: "combo",
    option: ["true", "false"],
  },
  opacity: { text: ["Opacity", "不透明度"], desc: ["From 0 to 255.", "0 到 255。"] },
  tint: {
    text: ["Tint", "色调"],
    desc: ["A colour such as #ff8800, which multiplies its own.", "如 #ff8800，与原有颜色相乘。"],
  },
  speed: {
    text: ["Speed", "速度"],
    desc: ["1 is normal, and 0 pauses it.", "1 为正常，0 为暂停。"],
  },
  layer: {
    text: ["Layer", "图层"],
    desc: [
      "below, same as or above characters; top is over pictures.",
      "below 在角色之下，same 与角色相同，above 在角色之上，top 在图片之上。",
    ],
    type: "combo",
    option: ["below", "same", "above", "top"],
  },
};

export const COMMANDS = {
  play: {
    text: ["Play", "播放"],
    desc: ["Plays a preset.", "播放一个预设。"],
    args: {
      file: {
        text: ["Preset", "预设"],
        desc: ["Its file in the folder, without .ron.", "文件夹中的文件名，不含 .ron。"],
      },
      on: place(
        ["Place", "位置"],
        [
          "What it plays on. Empty: this event, or else the screen.",
          "播放的位置。留空：本事件；没有则为画面中央。",
        ],
      ),
      wait,
      name: {
        text: ["Name", "名称"],
        desc: [
          "For later commands. With a name, it stays ready until it is stopped.",
          "供之后的指令使用。起名后会一直保留，直到停止。",
        ],
      },
      aim: place(["Aim at", "瞄准"], ["What it flies to or faces.", "飞向或朝向的位置。"]),
      text: {
        text: ["Text", "文字"],
        desc: [
          "Replaces the preset's text. \\V[n] is a variable.",
          "替换预设的文字。\\V[n] 表示变量。",
        ],
      },
      set: {
        text: ["Parameters", "参数"],
        desc: ["Such as thrust:0.5,team:#ff0000", "如 thrust:0.5,team:#ff0000"],
      },
      sound: {
        text: ["Sound", "音效"],
        desc: ["Plays at the start.", "开始时播放。"],
        type: "file",
        dir: "audio/se",
      },
      ...LOOK,
    },
  },
  aim: {
    text: ["Aim", "瞄准"],
    desc: ["Makes an effect fly to, or face, another place.", "让特效飞向或朝向另一个位置。"],
    args: {
      name,
      at: place(
        ["Place", "位置"],
        [
          "What it aims at. A list is written event:1+event:2",
          "瞄准的位置。多个目标写作 event:1+event:2",
        ],
      ),
      target: {
        text: ["Target", "目标"],
        desc: [
          "One of the preset's targets. Empty: all of them.",
          "预设中的某个目标。留空：全部目标。",
        ],
      },
    },
  },
  set: {
    text: ["Set a parameter", "设置参数"],
    desc: ["Sets one of the preset's parameters.", "设置预设的一个参数。"],
    args: {
      name,
      parameter: {
        text: ["Parameter", "参数"],
        desc: ["Its name in the preset.", "它在预设中的名称。"],
      },
      value: {
        text: ["Value", "值"],
        desc: [
          "A number, a colour such as #ff8800, or \\V[n].",
          "数字、颜色（如 #ff8800）或 \\V[n]。",
        ],
      },
    },
  },
  change: {
    text: ["Change the look", "更改外观"],
    desc: ["What you leave empty stays as it is.", "留空的项目保持不变。"],
    args: { name, ...LOOK },
  },
  signal: {
    text: ["Send a signal", "发送信号"],
    desc: ["Starts or ends the emitters that wait for it.", "启动或结束等待该信号的发射器。"],
    args: {
      name,
      signal: { text: ["Signal", "信号"], desc: ["Its name in the preset.", "它在预设中的名称。"] },
      wait,
    },
  },
  text: {
    text: ["Send text", "发送文字"],
    desc: ["Plays an effect once more, with this text.", "用这段文字再播放一次特效。"],
    args: {
      name,
      text: { text: ["Text", "文字"], desc: ["\\V[n] is a variable.", "\\V[n] 表示变量。"] },
      on: elsewhere,
      wait,
    },
  },
  trigger: {
    text: ["Trigger", "触发"],
    desc: ["Plays an effect once more.", "再播放一次特效。"],
    args: { name, on: elsewhere, wait },
  },
  stop: {
    text: ["Stop", "停止"],
    desc: ["Ends the emission. Live particles play out.", "停止发射，已有的粒子会播放完。"],
    args: {
      name,
      now: flag(["At once", "立即"], ["Removes the live particles too.", "同时清除已有的粒子。"]),
      wait,
    },
  },
  wait: {
    text: ["Wait", "等待"],
    desc: [
      "Holds the event until an effect has finished, or a loop has played once.",
      "事件等到特效结束，或循环特效播放完一轮。",
    ],
    args: { name },
  },
  watch: {
    text: ["Watch the particles", "监视粒子"],
    desc: [
      "Changes the game when something happens to a particle.",
      "粒子发生某件事时改变游戏状态。",
    ],
    args: {
      name,
      when: {
        text: ["When", "时机"],
        desc: [
          "A hit is a touch of the place below.",
          "birth 出生，collision 碰撞，arrival 到达，death 消失，marker 标记，hit 命中下面的位置。",
        ],
        type: "select",
        option: ["birth", "collision", "arrival", "death", "marker", "hit"],
        default: "arrival",
      },
      at: place(["Place to hit", "命中的位置"], ["Only for a hit.", "仅用于 hit。"]),
      kill: flag(["Kill on a hit", "命中后消失"], ["Only for a hit.", "仅用于 hit。"]),
      emitter: {
        text: ["Emitter", "发射器"],
        desc: ["Empty: every emitter counts.", "留空：所有发射器都算。"],
      },
      marker: {
        text: ["Marker", "标记"],
        desc: ["Empty: every marker counts.", "留空：所有标记都算。"],
      },
      switch: {
        text: ["Switch", "开关"],
        desc: ["It is turned on.", "将被打开。"],
        type: "switch",
      },
      variable: {
        text: ["Variable", "变量"],
        desc: ["It grows by 1 each time.", "每次加 1。"],
        type: "variable",
      },
      common: {
        text: ["Common event", "公共事件"],
        desc: ["It is run.", "将被执行。"],
        type: "common_event",
      },
    },
  },
  obstacles: {
    text: ["Set obstacles", "设置障碍物"],
    desc: ["Emitters that have collision hit them.", "开启了碰撞的发射器会撞上它们。"],
    args: {
      name,
      list: {
        text: ["Obstacles", "障碍物"],
        desc: [
          "Places and regions, such as player+event:3+region:1",
          "位置和区域，如 player+event:3+region:1",
        ],
      },
    },
  },
  ride: {
    text: ["Ride particles", "跟随粒子"],
    desc: [
      "Pictures or events follow particles, and are erased with them.",
      "图片或事件跟随粒子，并随粒子一起消除。",
    ],
    args: {
      name,
      emitter: {
        text: ["Emitter", "发射器"],
        desc: ["Its name in the preset.", "它在预设中的名称。"],
      },
      list: {
        text: ["Riders", "跟随者"],
        desc: [
          "One for each particle, such as event:1+picture:2",
          "每个粒子一个，如 event:1+picture:2",
        ],
      },
    },
  },
  confine: {
    text: ["Confine to the screen", "限制在画面内"],
    desc: ["Bullets die as they leave the screen.", "子弹离开画面即消失。"],
    args: {
      name,
      on: {
        ...flag(["On", "开启"], ["Off lets them fly on.", "关闭后子弹继续飞行。"]),
        default: "true",
      },
    },
  },
  cancel: {
    text: ["Cancel bullets", "消弹"],
    desc: ["Ends an effect's bullets, as a bomb does.", "像炸弹一样消除特效的子弹。"],
    args: {
      name,
      emitter: {
        text: ["Emitter", "发射器"],
        desc: ["Empty: those that have a hitbox.", "留空：所有带判定框的发射器。"],
      },
      at: place(["Place", "位置"], ["Empty: everywhere.", "留空：所有位置。"]),
    },
  },
  checkpoint: {
    text: ["Set a checkpoint", "设置检查点"],
    desc: [
      "Remembers an effect as it is now. It is not in saved games.",
      "记住特效当前的状态，不写入存档。",
    ],
    args: { name },
  },
  rewind: {
    text: ["Rewind", "回溯"],
    desc: ["Takes an effect back to its checkpoint.", "让特效回到检查点。"],
    args: { name },
  },
  quality: {
    text: ["Set the quality", "设置画质"],
    desc: ["Thins out the particles of every effect.", "均匀减少所有特效的粒子。"],
    args: {
      value: {
        text: ["Quality", "画质"],
        desc: ["From 0 to 1, or \\V[n].", "0 到 1，或 \\V[n]。"],
        default: "1",
      },
    },
  },
};

const LANGUAGES = [
  { code: "", help: "help.en.txt", about: "Plays Arcspark particle effects." },
  { code: "zh", help: "help.zh.txt", about: "播放 Arcspark 粒子特效。" },
];

function block({ code, help, about }, language, version) {
  const entry = (tag, [key, { args = {}, option = [], text, desc, ...plain }]) => [
    "",
    `@${tag} ${key}`,
    `@text ${text[language]}`,
    `@desc ${desc[language]}`,
    ...Object.entries(plain).map(([tag, value]) => `@${tag} ${value}`),
    ...option.map((value) => `@option ${value}`),
    ...Object.entries(args).flatMap((arg) => entry("arg", arg)),
  ];
  const lines = [
    "@target MV MZ",
    `@plugindesc v${version} ${about}`,
    "@author Arcspark",
    // MV does not know `@command`. Here, before any parameter, the tags under one describe nothing.
    ...Object.entries(COMMANDS).flatMap((command) => entry("command", command)),
    ...Object.entries(PARAMETERS).flatMap((parameter) => entry("param", parameter)),
    "",
    "@help",
    ...readFileSync(new URL(help, import.meta.url), "utf8")
      .trimEnd()
      .split("\n"),
  ];
  return `/*:${code}\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
}

export function header(version) {
  return LANGUAGES.map((language, index) => block(language, index, version)).join("\n");
}
